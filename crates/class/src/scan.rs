//! Handwritten work: the PDFs and images of a hand-in, copied to where the marking pages link.

use crate::error::Result;
use crate::{Folder, digest};
use grader_submission::{Bundle, Entry};
use serde::{Deserialize, Serialize};

/// Not SVG, which can hold scripts.
const EXTENSIONS: [&str; 10] = ["pdf", "png", "jpg", "jpeg", "gif", "webp", "heic", "tif", "tiff", "bmp"];
const MOST_SCANS: usize = 100;
/// For all of one student's scans. Each counts as at least one megabyte.
const MEGABYTES: u64 = 200;

/// One PDF or image.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scan {
    /// Its place in the hand-in.
    pub path: String,
    /// Where its copy is, from the `marks` folder, or why there is none. The name is a hash of the contents.
    pub copy: std::result::Result<String, String>,
}

pub(crate) fn is_scan(entry: &Entry) -> bool {
    EXTENSIONS.contains(&&*entry.extension())
}

impl Scan {
    /// The scans of a hand-in. With `keep_in`, they are also copied.
    pub(crate) fn all(bundle: &Bundle, keep_in: Option<&Folder>) -> Result<Vec<Self>> {
        let (mut scans, mut megabytes_left) = (Vec::new(), MEGABYTES);
        for entry in bundle.files().iter().filter(|entry| is_scan(entry)) {
            let path = entry.path.clone();
            if scans.len() == MOST_SCANS {
                scans.push(Self { path, copy: Err(format!("only the first {MOST_SCANS} scans are copied")) });
                break;
            }
            let copy = match entry.read(megabytes_left) {
                Ok(bytes) => {
                    megabytes_left -= (bytes.len() as u64).div_ceil(1 << 20);
                    let copy = format!("scans/{}.{}", digest(&bytes), entry.extension());
                    keep_in.map(|folder| folder.write(&format!("marks/{copy}"), &bytes)).transpose()?;
                    Ok(copy)
                }
                Err(error) => Err(error.cause),
            };
            scans.push(Self { path, copy });
        }
        Ok(scans)
    }

    pub(crate) fn is_kept(&self, folder: &Folder) -> bool {
        self.copy.iter().all(|copy| folder.path(&format!("marks/{copy}")).exists())
    }
}
