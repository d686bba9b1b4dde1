//! The choices in a request.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Result, bail};
use serde::{Deserialize, Deserializer, de};

/// The edition that the judge builds the file in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Edition {
    #[default]
    E2021,
    E2024,
}

impl Edition {
    pub(crate) fn year(self) -> u16 {
        match self {
            Self::E2021 => 2021,
            Self::E2024 => 2024,
        }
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
            _ => bail!("the edition is 2021 or 2024, not {text:?}"),
        }
    }
}

impl<'de> Deserialize<'de> for Edition {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "the edition is 2021 or 2024")]
        enum Written {
            Text(String),
            Number(i64),
        }
        match Written::deserialize(deserializer)? {
            Written::Text(text) => text.parse(),
            Written::Number(year) => year.to_string().parse(),
        }
        .map_err(de::Error::custom)
    }
}

/// How much of the libraries is dropped. The solution's own code never is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Pruning {
    /// Every function, type, impl, method, macro and import that the solution cannot reach.
    #[default]
    Items,
    /// The same, but types and traits keep all their methods, and crates all their macro calls.
    Coarse,
    /// Only the crates that nothing names.
    None,
}

impl Pruning {
    /// The level to try when a file pruned at this one does not compile.
    pub fn gentler(self) -> Option<Self> {
        match self {
            Self::Items => Some(Self::Coarse),
            Self::Coarse => Some(Self::None),
            Self::None => None,
        }
    }
}

impl fmt::Display for Pruning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Items => "pruning to single items",
            Self::Coarse => "coarse pruning",
            Self::None => "no pruning",
        })
    }
}

/// How the libraries are written. The solution's own code stays as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Layout {
    #[default]
    Readable,
    Minified,
}

/// The file that holds `main`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Entry {
    /// The package's binary.
    Solution,
    /// Another root file, which sees the dev-dependencies too. A crate named `kit` is left alone,
    /// for the caller to append as a module.
    Helper(PathBuf),
}
