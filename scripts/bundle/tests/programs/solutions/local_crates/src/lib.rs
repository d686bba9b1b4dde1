pub fn answer() -> &'static str {
    crate::NAME
}

const NAME: &str = pipes::chosen::NAME;
