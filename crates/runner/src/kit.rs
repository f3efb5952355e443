//! The kit: nalgebra, the call loop and the host, built once per toolchain from embedded source.

use crate::Shared;
use crate::cache::{self, KITS};
use crate::error::{Doing, Error, Result};
use crate::sandbox::{self, Sandbox};
use crate::toolchain::{Stamp, Toolchain, stamp};
use blake3::Hash;
use serde::{Deserialize, Serialize};
use std::env::consts::{DLL_EXTENSION, DLL_SUFFIX};
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

const LOCK_FILE: &str = include_str!("../kit/host.lock");
const SOURCES: [(&str, &str); 11] = [
    ("Cargo.toml", include_str!("../kit/host.toml")),
    ("Cargo.lock", LOCK_FILE),
    ("host.rs", include_str!("../kit/host.rs")),
    ("shared/Cargo.toml", include_str!("../kit/shared/package.toml")),
    ("shared/lib.rs", include_str!("../kit/shared/lib.rs")),
    ("calls/Cargo.toml", include_str!("../kit/calls/package.toml")),
    ("calls/lib.rs", include_str!("../kit/calls/lib.rs")),
    ("calls/convert.rs", include_str!("../kit/calls/convert.rs")),
    ("calls/instances.rs", include_str!("../kit/calls/instances.rs")),
    ("calls/serve.rs", include_str!("../kit/calls/serve.rs")),
    ("calls/wire.rs", include_str!("../kit/calls/wire.rs")),
];
const INVENTORY: &str = "inventory";

/// Runs its arguments, and kills their whole process group once its standard input closes, as
/// it does when the grader dies. Cargo's own children would otherwise outlive it.
const LIFELINE: &str = r#"exec 3<&0; (read _ <&3; kill -KILL 0) >/dev/null 2>&1 & exec "$@" </dev/null 3<&-"#;

/// How far the one-time build of the kit has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// Another grader is building it.
    Waiting,
    /// This grader is building it.
    Building {
        /// Crates compiled so far.
        done: u64,
        /// About how many there are.
        total: u64,
    },
    /// It is ready, or has failed.
    Finished,
}

pub struct Kit {
    /// Holds the host and every library.
    pub folder: PathBuf,
    pub inventory: Inventory,
    pub sandbox: Sandbox,
}

/// Written last, so a kit that has one is whole.
#[derive(Serialize, Deserialize)]
pub struct Inventory {
    files: Vec<(String, Stamp, [u8; 32])>,
    /// The archive of arithmetic routines that the compiler expects the linker to add.
    pub builtins: PathBuf,
    /// All that the compiler and the linker may read outside the kit.
    pub for_compiler: Vec<PathBuf>,
    /// All that a program may read outside the kit.
    pub for_program: Vec<PathBuf>,
}

/// Names the kit, and with it everything that is built against it.
pub fn identity(toolchain: &Toolchain) -> Hash {
    static SOURCE: LazyLock<Hash> = LazyLock::new(|| cache::key(&SOURCES));
    cache::key(&(SOURCE.as_bytes(), &toolchain.version, toolchain.libraries.as_os_str(), toolchain.linker.as_os_str()))
}

impl Kit {
    pub fn open(shared: &Shared) -> Result<Self> {
        let home = shared.cache.folder().join(KITS).join(&identity(&shared.toolchain).to_hex()[..16]);
        let folder = home.join("lib");
        let inventory = match Inventory::of_sound_kit(&folder) {
            Some(inventory) => inventory,
            None => {
                let built = build_once(shared, &home, &folder);
                (shared.on_progress)(Progress::Finished);
                built?
            }
        };
        cache::touch(&home);
        let files = [&inventory.for_compiler[..], &inventory.for_program, std::slice::from_ref(&folder)].concat();
        let sandbox = Sandbox::open(shared.isolation, shared.cache.folder(), &home, &files)?;
        Ok(Self { folder, inventory, sandbox })
    }

    pub fn host(&self) -> PathBuf {
        self.folder.join("host")
    }

    pub fn shared_library(&self) -> PathBuf {
        self.folder.join(format!("libgrader_kit{DLL_SUFFIX}"))
    }

    pub fn nalgebra(&self) -> PathBuf {
        let name = self.inventory.files.iter().map(|(name, ..)| name).find(|name| name.starts_with("libnalgebra-"));
        self.folder.join(name.expect("the kit holds nalgebra"))
    }

    /// After a fault: if the kit is damaged in a way that sizes and times hide, has it built again next time.
    pub fn inspect(&self) {
        if !self.inventory.files.iter().all(|(name, _, hash)| hash_of(&self.folder.join(name)) == Some(*hash)) {
            let _ = fs::remove_file(self.folder.join(INVENTORY));
        }
    }
}

impl Inventory {
    fn of_sound_kit(folder: &Path) -> Option<Self> {
        let inventory: Self = postcard::from_bytes(&fs::read(folder.join(INVENTORY)).ok()?).ok()?;
        let is_sound = inventory.files.iter().all(|(name, seen, hash)| {
            let path = folder.join(name);
            stamp(&path) == *seen || hash_of(&path) == Some(*hash)
        });
        // A system upgrade can change which libraries the tools load.
        let mut outside = inventory.for_compiler.iter().chain(&inventory.for_program);
        (is_sound && outside.all(|path| path.exists())).then_some(inventory)
    }
}

fn hash_of(path: &Path) -> Option<[u8; 32]> {
    Some(blake3::Hasher::new().update_reader(File::open(path).ok()?).ok()?.finalize().into())
}

fn build_once(shared: &Shared, home: &Path, folder: &Path) -> Result<Inventory> {
    fs::create_dir_all(home).writing(home)?;
    let lock = File::create(home.join("lock")).writing(home)?;
    if lock.try_lock().is_err() {
        (shared.on_progress)(Progress::Waiting);
        lock.lock().doing(|| format!("lock {}", home.display()))?;
    }
    if let Some(inventory) = Inventory::of_sound_kit(folder) {
        return Ok(inventory);
    }
    let workspace = home.join("workspace");
    for stale in [folder, &workspace, &home.join(sandbox::JAIL)] {
        let _ = fs::remove_dir_all(stale);
    }
    let built = compile(shared, &workspace).and_then(|()| install(&shared.toolchain, &workspace, folder));
    let _ = fs::remove_dir_all(workspace);
    built
}

fn compile(shared: &Shared, workspace: &Path) -> Result<()> {
    for (name, text) in SOURCES {
        let path = workspace.join(name);
        fs::create_dir_all(path.parent().expect("it is in the workspace"))
            .and_then(|()| fs::write(&path, text))
            .writing(&path)?;
    }
    let log = workspace.join("log");
    let mut command = Command::new("/bin/sh");
    // The user's own settings for builds must not change what students' files are linked to.
    for (name, _) in std::env::vars_os() {
        if ["CARGO_BUILD_", "CARGO_PROFILE_", "CARGO_MAKEFLAGS"]
            .iter()
            .any(|prefix| name.to_string_lossy().starts_with(prefix))
            && name != "CARGO_BUILD_JOBS"
        {
            command.env_remove(name);
        }
    }
    let target = shared.toolchain.libraries.parent().and_then(Path::file_name).unwrap_or_default();
    command
        .args(["-c", LIFELINE, "sh"])
        .arg(shared.toolchain.cargo()?)
        .args([
            "build",
            "--release",
            "--locked",
            "--message-format=json-render-diagnostics",
            "--color=never",
            "--target",
        ])
        .arg(target)
        .current_dir(workspace)
        .envs([("CARGO_TARGET_DIR", "target"), ("CARGO_BUILD_BUILD_DIR", "target"), ("CARGO_INCREMENTAL", "0")])
        .envs([("RUSTC_WRAPPER", ""), ("RUSTC_WORKSPACE_WRAPPER", ""), ("CARGO_ENCODED_RUSTFLAGS", sandbox::KIT_FLAGS)])
        .env("RUSTC", shared.toolchain.rustc())
        .process_group(0)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(File::create(&log).writing(&log)?);
    let mut cargo = command.spawn().doing(|| "start cargo".into())?;
    let _lifeline = cargo.stdin.take();
    let total = LOCK_FILE.matches("[[package]]").count() as u64;
    let report = |done: u64| (shared.on_progress)(Progress::Building { done: done.min(total), total });
    report(0);
    let lines = BufReader::new(cargo.stdout.take().expect("it is piped")).lines().map_while(std::io::Result::ok);
    let crates = lines.filter(|line| line.contains(r#""compiler-artifact""#) && !line.contains(r#""custom-build""#));
    (1..).zip(crates).for_each(|(done, _)| report(done));
    if !cargo.wait().doing(|| "wait for cargo".into())?.success() {
        let said = fs::read_to_string(&log).unwrap_or_default();
        let said: Vec<_> = said.lines().filter(|line| !line.trim_start().starts_with("Compiling")).take(30).collect();
        return Err(Error::Kit(said.join("\n")));
    }
    // `install` need not know the target's name.
    let built = workspace.join("target").join(target).join("release");
    fs::rename(built, workspace.join("built")).writing(workspace)
}

/// Gathers what builds and programs need into one folder.
fn install(toolchain: &Toolchain, workspace: &Path, folder: &Path) -> Result<Inventory> {
    let has_extension = |path: &PathBuf, wanted: &str| path.extension().is_some_and(|extension| extension == wanted);
    let libraries = cache::children(&workspace.join("built/deps"))
        .filter(|path| has_extension(path, "rlib") || has_extension(path, DLL_EXTENSION));
    let macros =
        cache::children(&workspace.join("target/release/deps")).filter(|path| has_extension(path, DLL_EXTENSION));
    let others = [workspace.join("built/host"), toolchain.library("libstd-", DLL_SUFFIX)?];
    fs::create_dir_all(folder).writing(folder)?;
    let mut files = Vec::new();
    for source in libraries.chain(macros).chain(others) {
        let name = source.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let path = folder.join(&name);
        // A file that was open for writing while another thread forked cannot be executed yet.
        let moved =
            if source.starts_with(workspace) { fs::rename(&source, &path) } else { fs::copy(&source, &path).map(drop) };
        moved.writing(&path)?;
        files.push((name, stamp(&path), hash_of(&path).unwrap_or_default()));
    }
    let tools = [toolchain.rustc(), toolchain.linker.clone()];
    let inventory = Inventory {
        files,
        builtins: toolchain.library("libcompiler_builtins-", ".rlib")?,
        for_compiler: [&sandbox::loaded_by(&tools, folder)?[..], &tools, std::slice::from_ref(&toolchain.libraries)]
            .concat(),
        for_program: sandbox::loaded_by(&[folder.join("host")], folder)?,
    };
    let path = folder.join(INVENTORY);
    postcard::to_stdvec(&inventory)
        .map_err(std::io::Error::other)
        .and_then(|bytes| fs::write(&path, bytes))
        .writing(&path)?;
    Ok(inventory)
}
