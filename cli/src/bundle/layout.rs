//! Lays out a game's files as each system expects them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use image::imageops::FilterType;

use super::Target;
use super::project::Project;

const LICENSES: &str = "LICENSES.txt";

/// Fills the folder `out`. Returns the file in it that must be marked as a program, if any.
pub fn write(
    target: Target,
    project: &Project,
    program: &Path,
    licenses: &str,
    out: &Path,
) -> Result<Option<PathBuf>> {
    let folder = out.join(&project.name);
    match target {
        Target::Linux => {
            write_resources(project, licenses, &folder)?;
            project.icon.save(folder.join("icon.png"))?;
            let runnable = folder.join(&project.name);
            copy(program, &runnable)?;
            Ok(Some(runnable))
        }
        Target::Windows => {
            write_resources(project, licenses, &folder)?;
            write_exe(project, program, &folder.join(format!("{}.exe", project.name)))
                .with_context(|| program.display().to_string())?;
            Ok(None)
        }
        Target::Macos => write_app(project, program, licenses, out).map(Some),
        // Hosts such as itch.io want `index.html` at the top of the zip.
        Target::Web => {
            proscenium_web::write_site(program, &project.assets, &project.on_demand, out)?;
            project.icon.save(out.join("icon.png"))?;
            fs::write(out.join(LICENSES), licenses)?;
            Ok(None)
        }
    }
}

fn write_resources(project: &Project, licenses: &str, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    fs::write(folder.join(LICENSES), licenses)?;
    for (name, path) in &project.assets {
        copy(path, &folder.join(name))?;
    }
    Ok(())
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    to.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::copy(from, to).with_context(|| from.display().to_string())?;
    Ok(())
}

/// Copies the program with its icon, marked as one that needs no console.
fn write_exe(project: &Project, program: &Path, to: &Path) -> Result<()> {
    let mut exe = editpe::Image::parse_file(program)?;
    let mut resources = exe.resource_directory().cloned().unwrap_or_default();
    resources.set_main_icon(&project.icon)?;
    exe.set_resource_directory(resources)?;
    exe.set_subsystem(editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI);
    Ok(exe.write_file(to)?)
}

/// Writes `TITLE.app`, and returns the program in it.
fn write_app(project: &Project, program: &Path, licenses: &str, out: &Path) -> Result<PathBuf> {
    let app = out.join(format!("{}.app", project.title.replace(['/', '\\', ':'], "-")));
    let resources = app.join("Contents/Resources");
    let runnable = app.join("Contents/MacOS").join(&project.name);
    copy(program, &runnable)?;
    write_resources(project, licenses, &resources)?;

    let mut icons = icns::IconFamily::new();
    for side in [16, 32, 128, 256, 512] {
        let is_larger = side > project.icon.width();
        let filter = if is_larger { FilterType::Nearest } else { FilterType::Lanczos3 };
        let rgba = project.icon.resize_exact(side, side, filter).into_rgba8().into_raw();
        icons.add_icon(&icns::Image::from_data(icns::PixelFormat::RGBA, side, side, rgba)?)?;
    }
    icons.write(File::create(resources.join("icon.icns"))?)?;

    let version = &project.package.version;
    let version = format!("{}.{}.{}", version.major, version.minor, version.patch);
    let mut info = plist::Dictionary::from_iter([
        ("CFBundleExecutable", project.name.as_str()),
        ("CFBundleIconFile", "icon.icns"),
        ("CFBundleIdentifier", &project.identifier),
        ("CFBundleName", &project.title),
        ("CFBundlePackageType", "APPL"),
        ("CFBundleShortVersionString", &version),
        ("CFBundleVersion", &version),
        ("LSApplicationCategoryType", "public.app-category.games"),
    ]);
    info.insert("NSHighResolutionCapable".into(), true.into());
    plist::Value::from(info).to_file_xml(app.join("Contents/Info.plist"))?;

    if cfg!(target_os = "macos") {
        // The linker signed only the program, and macOS calls an app in that state damaged.
        let status = Command::new("codesign").args(["--force", "--sign", "-"]).arg(&app).status();
        ensure!(status.context("cannot run codesign")?.success(), "codesign failed");
    }
    Ok(runnable)
}
