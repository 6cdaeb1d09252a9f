pub struct Samples {
    pub starter: tilesaga_project::Project,
    pub sample: tilesaga_project::Project,
}
pub fn run(_: Samples, _: Option<std::path::PathBuf>) -> Result<(), String> {
    Err("x".into())
}
