pub const NAME: &str = include!("name.rs");
