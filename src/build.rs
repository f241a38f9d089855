//! Rebuilds the binary when a file that it embeds is added, changed or removed.

fn main() {
    for folder in ["assets", "maps", "adventures"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
