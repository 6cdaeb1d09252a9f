//! The samples are embedded, so a change to one must rebuild the editor.

fn main() {
    println!("cargo::rerun-if-changed=samples");
}
