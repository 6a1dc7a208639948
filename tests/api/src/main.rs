//! Prints the public API from rustdoc's JSON. `./dev api` runs this.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let json = std::env::args().nth(1).ok_or("give the path of rustdoc's JSON")?;
    let builder = public_api::Builder::from_rustdoc_json(json);
    // Which auto traits the compiler reports differs from one version of it to the next.
    print!("{}", builder.omit_blanket_impls(true).omit_auto_trait_impls(true).build()?);
    Ok(())
}
