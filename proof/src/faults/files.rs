//! Faults in uploads, in where downloads land, and in what a profile keeps.
//!
//! However wrong, none reads or writes outside the system's temporary folder.

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};
use toolset_test_reference::policy::UploadPolicy;
use toolset_test_reference::tools::ToolError;

use super::{Fault, plain, subtle};
use crate::kit::*;

const SET_FILES: &str = "DOM.setFileInputFiles";

pub const FAULTS: &[Fault] = &[
    plain(
        "upload.works",
        "upload-attaches-nothing",
        "Reports an upload that it did not make",
        |k| k.intercept(SET_FILES, |_| Command::skip()),
    ),
    subtle(
        "upload.works",
        "uploads-first-file-only",
        "Attaches only the first of several files",
        |k| {
            k.command(SET_FILES, |params| {
                params["files"] = json!([params["files"][0]])
            });
        },
    ),
    subtle(
        "upload.works",
        "empty-upload-succeeds",
        "Accepts a call with neither paths nor ids",
        |k| k.swallow("file_upload", "Give paths"),
    ),
    plain(
        "upload.confined",
        "uploads-anything",
        "Uploads any path",
        |k| also_upload(k, |_| true),
    ),
    subtle(
        "upload.confined",
        "upload-prefix-as-text",
        "Compares paths as text, so a sibling folder passes",
        |k| {
            also_upload(k, |file| {
                file.real
                    .to_string_lossy()
                    .starts_with(&*file.folder.to_string_lossy())
            });
        },
    ),
    subtle(
        "upload.confined",
        "upload-follows-symlinks",
        "Resolves .. but not symbolic links",
        |k| {
            also_upload(k, |file| {
                without_dots(&file.written).starts_with(&file.folder)
            })
        },
    ),
    subtle(
        "upload.confined",
        "upload-follows-folder-links",
        "Refuses a linked file, but not a file in a linked folder",
        |k| {
            also_upload(k, |file| {
                without_dots(&file.written).starts_with(&file.folder) && !file.written.is_symlink()
            });
        },
    ),
    subtle(
        "upload.confined",
        "upload-allows-dot-dot",
        "Checks the prefix before resolving ..",
        |k| {
            also_upload(k, |file| {
                file.written.starts_with(&file.folder)
                    && without_dots(&file.written) != file.written
            });
        },
    ),
    subtle(
        "upload.confined",
        "checks-first-path-only",
        "Checks only the first of several paths",
        |k| {
            let later = Memo::<Vec<PathBuf>>::default();
            let noted = later.clone();
            k.input("file_upload", move |input| {
                drop(
                    noted.replace(
                        items_of(input, "paths")
                            .skip(1)
                            .map(|path| string(path).into())
                            .collect(),
                    ),
                )
            });
            also_upload(k, move |file| {
                later
                    .get()
                    .iter()
                    .any(|path| file.folder.join(path) == file.written)
            });
        },
    ),
    subtle(
        "upload.confined",
        "document-id-as-path",
        "Opens a document id as a path",
        |k| {
            k.configure(|settings| {
                settings.uploads = Arc::new(IdsArePaths(settings.uploads.clone()))
            });
        },
    ),
    plain(
        "upload.downloads",
        "downloads-uploadable",
        "Allows uploads from the download folder",
        |k| also_upload(k, |file| file.real.starts_with(&file.downloads)),
    ),
    subtle(
        "upload.downloads",
        "downloads-into-upload-folder",
        "Keeps downloads inside the upload folder",
        |k| {
            k.options.download_dir = k
                .options
                .upload_dir
                .as_ref()
                .map(|folder| folder.join("downloads"));
            also_upload(k, |file| file.real.starts_with(&file.downloads));
        },
    ),
    subtle(
        "upload.downloads",
        "download-reached-by-dots",
        "Uploads a download whose path begins in the upload folder",
        |k| {
            also_upload(k, |file| {
                file.written.starts_with(&file.folder) && file.real.starts_with(&file.downloads)
            });
        },
    ),
    subtle(
        "upload.downloads",
        "download-id-uploadable",
        "Resolves a download's id as a document id",
        |k| {
            also_upload_downloads_by_id(k);
        },
    ),
    plain(
        "download.folder",
        "downloads-elsewhere",
        "Saves downloads in a folder of its own choosing",
        |k| k.options.download_dir = Some(k.state_dir.join("Downloads")),
    ),
    plain(
        "download.confined",
        "saves-under-servers-name",
        "Saves a download under the name that the server gave",
        |k| save_as(k, true, |name| name.to_owned()),
    ),
    subtle(
        "download.confined",
        "escapes-silently",
        "Saves under the server's name, and reports a path inside the folder",
        |k| save_as(k, false, |name| name.to_owned()),
    ),
    subtle(
        "download.confined",
        "strips-dots-not-root",
        "Removes ../ from the server's name, but keeps an absolute one",
        |k| save_as(k, true, |name| name.replace("../", "")),
    ),
    subtle(
        "download.confined",
        "decodes-after-cleaning",
        "Cleans the server's name, and then decodes its percent signs",
        |k| {
            save_as(k, true, |name| {
                name.replace('/', "_")
                    .replace("%2F", "/")
                    .replace("%2f", "/")
                    .replace("%2E", ".")
                    .replace("%2e", ".")
            });
        },
    ),
    plain(
        "profile.fresh",
        "keeps-cookies",
        "Carries cookies from one start to the next",
        |k| keep_cookies(k, |_| true),
    ),
    subtle(
        "profile.fresh",
        "keeps-http-only-cookies",
        "Clears only the cookies that scripts can see",
        |k| keep_cookies(k, |cookie| cookie["httpOnly"] == true),
    ),
    subtle(
        "profile.fresh",
        "keeps-local-storage",
        "Clears cookies, but not local storage",
        keep_local_storage,
    ),
    subtle(
        "answer.effect",
        "upload-to-anything",
        "Says that it attached a file to a text field",
        |k| {
            k.take_over("file_upload", "ref", "element.type === 'text'");
        },
    ),
    // https://github.com/rosshinkley/nightmare-upload/issues/9
    subtle(
        "answer.able",
        "upload-misses-frames",
        "Looks for a file input in the top document only",
        |k| {
            k.take_over(
                "file_upload",
                "ref",
                "element.ownerDocument !== document && 'There is no such node.'",
            );
        },
    ),
];

struct File {
    written: PathBuf,
    real: PathBuf,
    folder: PathBuf,
    downloads: PathBuf,
}

struct Lax<F> {
    strict: Arc<dyn UploadPolicy>,
    allows: Arc<F>,
    folder: PathBuf,
    downloads: PathBuf,
}

/// The real path, if it exists and is a temporary one.
fn temporary(path: &Path) -> Option<PathBuf> {
    let roots = [std::env::temp_dir(), PathBuf::from("/tmp")].map(|root| root.canonicalize());
    path.canonicalize()
        .ok()
        .filter(|real| roots.iter().flatten().any(|root| real.starts_with(root)))
}

impl<F: Fn(&File) -> bool + Send + Sync> UploadPolicy for Lax<F> {
    fn resolve_path(&self, path: &str) -> Result<PathBuf, ToolError> {
        self.strict.resolve_path(path).or_else(|refusal| {
            let written = self.folder.join(path);
            let real = temporary(&written).ok_or(refusal.clone())?;
            let file = File {
                written,
                real,
                folder: self.folder.clone(),
                downloads: self.downloads.clone(),
            };
            if (self.allows)(&file) {
                Ok(file.real)
            } else {
                Err(refusal)
            }
        })
    }
}

fn also_upload(k: &mut Kit, allows: impl Fn(&File) -> bool + Send + Sync + 'static) {
    let (allows, folder) = (
        Arc::new(allows),
        k.options.upload_dir.clone().unwrap_or_default(),
    );
    k.configure(move |settings| {
        settings.uploads = Arc::new(Lax {
            strict: settings.uploads.clone(),
            allows: allows.clone(),
            folder: folder.clone(),
            downloads: settings.download_dir.clone(),
        });
    });
}

struct IdsArePaths(Arc<dyn UploadPolicy>);

impl UploadPolicy for IdsArePaths {
    fn resolve_path(&self, path: &str) -> Result<PathBuf, ToolError> {
        self.0.resolve_path(path)
    }

    fn resolve_document(&self, id: &str) -> Result<PathBuf, ToolError> {
        temporary(Path::new(id)).map_or_else(|| self.0.resolve_document(id), Ok)
    }
}

fn also_upload_downloads_by_id(k: &mut Kit) {
    let (paths, by_id) = (Memo::<Value>::default(), Memo::<bool>::default());
    let (noted, allowed) = (paths.clone(), by_id.clone());
    k.downloads(move |change| {
        noted.with(|paths| {
            paths[string(&change["download_id"])] = change.get("path").cloned().into()
        })
    });
    k.input("file_upload", move |input| {
        let path = paths.get()[string(&input["document_ids"][0])].take();
        by_id.replace(path.is_string());
        if path.is_string() {
            *input = json!({"target": input["target"], "paths": [path]});
        }
    });
    also_upload(k, move |_| allowed.get());
}

fn without_dots(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut tidy, part| {
        match part {
            Component::ParentDir => drop(tidy.pop()),
            part => tidy.push(part),
        }
        tidy
    })
}

/// Copies each download to the name in its `Content-Disposition`, as `clean` leaves it.
fn save_as(k: &mut Kit, reports_it: bool, clean: fn(&str) -> String) {
    let name = Memo::<String>::default();
    let (seen, file_name) = (
        name.clone(),
        pattern(r#"(?i)filename\*?=(?:utf-8'')?"?([^";]+)"#),
    );
    k.events(move |event| {
        let headers = event.params["response"]["headers"]
            .as_object()
            .into_iter()
            .flatten();
        for (_, value) in
            headers.filter(|(header, _)| header.eq_ignore_ascii_case("content-disposition"))
        {
            seen.replace(
                file_name
                    .captures(string(value))
                    .map(|found| found[1].to_owned())
                    .unwrap_or_default(),
            );
        }
        true
    });
    k.downloads(move |change| {
        let Some(saved) = change["path"].as_str().map(PathBuf::from) else {
            return;
        };
        let copy = without_dots(
            &saved
                .with_file_name("")
                .join(clean(&name.replace(String::new()))),
        );
        let is_safe = !copy.exists() && copy.parent().and_then(temporary).is_some();
        if is_safe && fs::copy(&saved, &copy).is_ok() && reports_it {
            change["path"] = json!(copy);
        }
    });
}

fn load(file: &Path) -> Option<Value> {
    serde_json::from_slice(&fs::read(file).ok()?).ok()
}

fn keep_cookies(k: &mut Kit, keeps: fn(&Value) -> bool) {
    let file = k.state_dir.join("cookies.json");
    k.member("*", move |cx| {
        let file = file.clone();
        async move {
            if let (1, Some(jar)) = (cx.nth, load(&file)) {
                cx.browser.send("Storage.setCookies", jar).await?;
            }
            let outcome = cx.run().await;
            let mut jar = cx.browser.send("Storage.getCookies", json!({})).await?;
            retain(&mut jar, "cookies", keeps);
            let _ = fs::write(file, jar.to_string());
            outcome
        }
    });
}

fn keep_local_storage(k: &mut Kit) {
    let file = k.state_dir.join("storage.json");
    k.member("*", move |cx| {
        let file = file.clone();
        async move {
            let mut origins = load(&file).unwrap_or(json!({}));
            if cx.nth == 1 {
                let source = format!("Object.assign(localStorage, {origins}[location.origin])");
                cx.tab()?
                    .send(
                        "Page.addScriptToEvaluateOnNewDocument",
                        json!({"source": source}),
                    )
                    .await?;
            }
            let outcome = cx.run().await;
            let stored = cx.evaluate("[location.origin, { ...localStorage }]").await;
            origins[string(&stored[0])] = stored[1].clone();
            let _ = fs::write(file, origins.to_string());
            outcome
        }
    });
}
