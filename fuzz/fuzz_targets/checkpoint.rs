//! Checkpoints with a right checksum and anything inside, resumed and extended.
//!
//! The first byte chooses the command. The second chooses whether the rest is a whole file but for its checksum,
//! or is written over the last values of a true checkpoint, which carries it past the header and into the engines.
#![no_main]

use std::fs;
use std::sync::LazyLock;

use jianshi_fuzz::{file_of, run};

const COMMANDS: [&str; 6] = [
    "values 0.6 --summary",
    "period 0.16",
    "values kayles --format bfile",
    "values grundy --summary",
    "period 0.007",
    "values subtract:2,5,70 --summary",
];
const CHECKSUM_BYTES: usize = 4;
/// The values in a true checkpoint. Too few to prove a period, which would end the run early.
const SAVED: usize = 150;

static TRUE_FILES: LazyLock<[Vec<u8>; COMMANDS.len()]> = LazyLock::new(|| {
    COMMANDS.map(|command| {
        let path = file_of(b"");
        fs::remove_file(&path).unwrap();
        run(&format!("{command} --max {} --checkpoint", SAVED - 1), path.clone());
        let file = fs::read(path).unwrap();
        file[..file.len() - CHECKSUM_BYTES].to_vec()
    })
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [choice, mode, rest @ ..] = bytes else { return };
    let choice = usize::from(*choice) % COMMANDS.len();
    let mut file = rest.to_vec();
    if mode % 2 == 1 {
        let forged = &rest[..rest.len().min(2 * SAVED)];
        file.clone_from(&TRUE_FILES[choice]);
        file.truncate(file.len() - forged.len());
        file.extend(forged);
    }
    file.extend(crc32fast::hash(&file).to_le_bytes());
    let path = file_of(&file);
    if run(&format!("{} --max 1500 --checkpoint", COMMANDS[choice]), path.clone()) == 2 {
        assert!(fs::read(path).unwrap() == file, "a refused checkpoint was changed");
    }
});
