//! Rust's editions, as settings and flags spell them.

use std::fmt;
use std::str::FromStr;

use anyhow::{Result, bail};
use serde::{Deserialize, Deserializer, de};

use crate::words::Fault;

/// The edition that the judge builds the file in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Edition {
    #[default]
    E2021 = 2021,
    E2024 = 2024,
}

impl Edition {
    pub fn year(self) -> u16 {
        self as u16
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.year().fmt(formatter)
    }
}

impl FromStr for Edition {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim() {
            "2021" => Ok(Self::E2021),
            "2024" => Ok(Self::E2024),
            _ => bail!(Fault::NotAnEdition(text.to_owned())),
        }
    }
}

impl<'de> Deserialize<'de> for Edition {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = toml::Value::deserialize(deserializer)?;
        written.to_string().trim_matches('"').parse().map_err(de::Error::custom)
    }
}
