//! Link flags that a platform demands of a shared library.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let system = env::var("CARGO_CFG_TARGET_OS").expect("set by Cargo");
    let arch = env::var("CARGO_CFG_TARGET_ARCH").expect("set by Cargo");
    let name = format!(
        "libsteady_input.{system}.{}",
        arch.replace("aarch64", "arm64")
    );
    let flag = match system.as_str() {
        // Google Play requires libraries that load on devices with 16 KB pages.
        "android" => "-Wl,-z,max-page-size=16384".to_owned(),
        // The default install name is a path on the machine that built the library.
        "macos" => format!("-Wl,-install_name,@rpath/{name}.dylib"),
        // Godot's export wraps the library in a framework, and the app looks for it by this name.
        "ios" => format!("-Wl,-install_name,@rpath/{name}.framework/{name}"),
        _ => return,
    };
    println!("cargo::rustc-link-arg-cdylib={flag}");
}
