fn main() -> Result<(), asyncify::Error> {
    asyncify::Build::new().file("js/app.fs").run()?;
    Ok(())
}
