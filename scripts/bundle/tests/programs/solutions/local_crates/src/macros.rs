macro_rules! call {
    // A comment, which must not swallow the line.
    ($value:expr, $method:ident) => {
        $value.$method()
    };
}
