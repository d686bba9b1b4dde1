fn main() {
    let folder = std::env::var("OUT_DIR").unwrap();
    std::fs::write(format!("{folder}/built.rs"), "pub const SQUARES: [u8; 3] = [0, 1, 4];").unwrap();
    println!("cargo::rustc-check-cfg=cfg(built)");
    println!("cargo::rustc-cfg=built");
    println!("cargo::rustc-env=BUILT_BY=the script");
}
