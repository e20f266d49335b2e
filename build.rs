//! Link flags that a platform demands of a shared library.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let system = env::var("CARGO_CFG_TARGET_OS").expect("set by Cargo");
    let arch = env::var("CARGO_CFG_TARGET_ARCH").expect("set by Cargo");
    let flag = match system.as_str() {
        // Google Play requires libraries that load on devices with 16 KB pages.
        "android" => "-Wl,-z,max-page-size=16384".to_owned(),
        // The default install name is a path on the machine that built the library.
        "macos" | "ios" => format!(
            "-Wl,-install_name,@rpath/libsteady_input.{system}.{}.dylib",
            arch.replace("aarch64", "arm64")
        ),
        _ => return,
    };
    println!("cargo::rustc-link-arg-cdylib={flag}");
}
