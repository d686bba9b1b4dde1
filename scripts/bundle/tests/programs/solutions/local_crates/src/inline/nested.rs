pub const TEXT: &str = concat!("two
lines, \
    joined", r#"
"raw""#);
