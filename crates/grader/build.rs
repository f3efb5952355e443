//! Makes Cargo notice a file added to the built-in course, which `include_dir!` alone does not.

fn main() {
    println!("cargo::rerun-if-changed=course");
}
