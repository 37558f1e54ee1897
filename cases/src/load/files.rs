//! Finds case files, and makes cases of their text.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::{fs, panic, thread};

use include_dir::{Dir, include_dir};
use serde::de::DeserializeOwned;
use serde_json::Value;
use walkdir::WalkDir;

use super::{table, toolsets, validate};
use crate::source::error::{LoadError, Problem};
use crate::source::outline::Outline;
use crate::source::tree::Node;
use crate::{AgentCase, Case, Family, Origin, RuleId, TargetKind, did_you_mean, id_under};

static SUITE: Dir = include_dir!("$CARGO_MANIFEST_DIR/suite");
const AGENT_KEYS: &str = "cli through hook unstreamed resume";
const EXECUTOR_KEYS: &str = "stream enable alone keeps_secrets or_skip optional patient until_downloaded \
    repeat restart thinking say rule page_saw_at_least page_saw_in_any_order page_never_saw wait_for \
    takes_at_least expect disabled declared result save";
const MAX_FILE_BYTES: u64 = 16 << 20;

/// The built-in cases of the browser toolset, and those for agent CLIs.
pub fn built_in() -> Vec<Case> {
    built_in_for(Family::Browser)
}

/// The built-in cases of a toolset, by area and name.
pub fn built_in_for(toolset: Family) -> Vec<Case> {
    // Every command that names a case waits for this, so the areas are read side by side.
    thread::scope(|scope| {
        let areas: Vec<_> = (SUITE.dirs())
            .flat_map(|area| [area].into_iter().chain(area.dirs()))
            .map(|area| scope.spawn(move || built_in_area(area, toolset)))
            .collect();
        let joined = areas.into_iter().map(|area| area.join());
        joined
            .flat_map(|cases| cases.unwrap_or_else(|cause| panic::resume_unwind(cause)))
            .collect()
    })
}

fn built_in_area(area: &Dir, toolset: Family) -> Vec<Case> {
    let cases = area.files().flat_map(|file| {
        let path = format!("cases/suite/{}", file.path().display());
        let origin = Origin {
            path,
            built_in: true,
            text: file.contents_utf8().unwrap_or_default().into(),
            ..Origin::default()
        };
        parse_origin(&id_of(file.path()), origin, &[toolset])
            .unwrap_or_else(|error| panic!("{error}"))
    });
    cases.collect()
}

/// The cases in a file, or in the YAML files under a folder. An id is the path below that folder.
pub fn load_path(path: &Path) -> Result<Vec<Case>, LoadError> {
    if !path.is_dir() {
        let name = path.file_name().unwrap_or_default();
        return load_file(path, &id_of(Path::new(name)));
    }
    let mut cases = Vec::new();
    for file in list(path)?.case_files {
        let below = file.strip_prefix(path).unwrap_or(&file);
        cases.extend(load_file(&file, &id_of(below))?);
    }
    if cases.is_empty() {
        return Err(LoadError::NoCases {
            path: path.display().to_string(),
        });
    }
    Ok(cases)
}

/// What [`load_path`] does not read under this folder.
pub fn passed_over(folder: &Path) -> Vec<PathBuf> {
    let listing = list(folder).ok().filter(|_| folder.is_dir());
    listing.unwrap_or_default().others
}

#[derive(Default)]
struct Listing {
    case_files: Vec<PathBuf>,
    others: Vec<PathBuf>,
}

fn list(folder: &Path) -> Result<Listing, LoadError> {
    // Editors and macOS leave hidden files and links with the same extension.
    let is_hidden = |path: &Path| {
        let name = path.file_name().unwrap_or_default();
        name.as_encoded_bytes().starts_with(b".")
    };
    let is_yaml = |path: &Path| {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        extension == "yaml" || extension == "yml"
    };
    let mut listing = Listing::default();
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) if is_yaml(entry.path()) && !is_hidden(entry.path()) => {
                listing.case_files.push(entry.into_path());
            }
            Ok(entry) => listing.others.push(entry.into_path()),
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                // A link to a folder above it leads to nothing new.
                match error.into_io_error().filter(|_| !is_hidden(&path)) {
                    None => listing.others.push(path),
                    Some(cause) => {
                        let path = path.display().to_string();
                        return Err(LoadError::Unreadable { path, cause });
                    }
                }
            }
        }
    }
    Ok(listing)
}

fn id_of(path: &Path) -> String {
    path.with_extension("").display().to_string()
}

fn load_file(file: &Path, id: &str) -> Result<Vec<Case>, LoadError> {
    let path = file.display().to_string();
    let (mut text, limit) = (String::new(), MAX_FILE_BYTES);
    match fs::File::open(file).and_then(|file| file.take(limit + 1).read_to_string(&mut text)) {
        Ok(size) if size as u64 > limit => Err(LoadError::TooLarge { path, limit }),
        Ok(_) => parse(id, &path, &text),
        Err(cause) if cause.kind() == io::ErrorKind::InvalidData => {
            Err(LoadError::NotUtf8 { path })
        }
        Err(cause) => Err(LoadError::Unreadable { path, cause }),
    }
}

/// The cases in one file's text. `path` is for messages.
pub fn parse(id: &str, path: &str, text: &str) -> Result<Vec<Case>, LoadError> {
    let origin = Origin {
        path: path.to_owned(),
        text: text.into(),
        ..Origin::default()
    };
    parse_origin(id, origin, &Family::ALL)
}

fn parse_origin(id: &str, origin: Origin, wanted: &[Family]) -> Result<Vec<Case>, LoadError> {
    let case_of = |id: String, mut tree: Node| {
        toolsets::translate(&mut tree)?;
        let mut case = Case {
            id,
            origin: origin.clone(),
            ..of_its_kind(&tree)?
        };
        validate::validate(&case, &tree)?;
        if !origin.built_in {
            case.origin.outline = Outline::of(tree);
        }
        Ok(case)
    };
    let cases_of = |root| {
        let mut cases = Vec::new();
        for file in toolsets::split(root)? {
            let toolset = toolsets::of(&file);
            if !wanted.contains(&toolset) {
                continue;
            }
            for (row, tree) in table::expand(file)? {
                let row = row.map(|row| format!("-{row}")).unwrap_or_default();
                cases.push(case_of(id_under(toolset, &format!("{id}{row}")), tree)?);
            }
        }
        Ok(cases)
    };
    Node::parse(&origin.text)
        .and_then(cases_of)
        .map_err(|problem| problem.in_file(&origin.path, &origin.text))
}

/// A case's first rule says which kind of target it is for.
fn of_its_kind(tree: &Node) -> Result<Case, Problem> {
    let first_rule = tree.at(&["rules".into(), "0".into()]).to_value();
    let target = serde_json::from_value(first_rule).map(|id: RuleId| id.rule().target);
    match target {
        Ok(TargetKind::Agent) => typed::<AgentCase>(tree, EXECUTOR_KEYS).map(Case::from),
        _ => typed(tree, AGENT_KEYS).map_err(|problem| match problem.message.split('`').nth(1) {
            Some(key) if typed::<AgentCase>(tree, EXECUTOR_KEYS).is_ok() => {
                let message =
                    format!("`{key}` is for agent CLIs, and this case's rules are about executors");
                Problem::at(problem.line, message)
            }
            _ => problem,
        }),
    }
}

/// Either kind of case may spell out the other kind's keys, with their default values.
fn drop_defaults(value: &mut Value, keys: &str) {
    let Value::Object(fields) = value else { return };
    fields.retain(|key, value| {
        !(keys.split(' ').any(|foreign| foreign == key) && says_nothing(value))
    });
    for key in ["turns", "calls"] {
        if let Some(Value::Array(items)) = fields.get_mut(key) {
            items.iter_mut().for_each(|item| drop_defaults(item, keys));
        }
    }
}

fn says_nothing(value: &Value) -> bool {
    match value {
        Value::Object(fields) => fields.values().all(says_nothing),
        Value::Array(items) => items.is_empty(),
        other => other.is_null() || *other == false || *other == "ok",
    }
}

fn typed<T: DeserializeOwned>(tree: &Node, foreign_keys: &str) -> Result<T, Problem> {
    let mut value = tree.to_value();
    drop_defaults(&mut value, foreign_keys);
    serde_path_to_error::deserialize(value).map_err(|error| {
        let steps = error
            .path()
            .iter()
            .map(|step| step.to_string().trim_matches(['[', ']']).to_owned());
        let mut path: Vec<_> = steps.collect();
        let message = error.inner().to_string();
        // serde quotes the offending name first, and the expected ones after it.
        let mut quoted = message.split('`').skip(1).step_by(2);
        let wrong = quoted.next().unwrap_or_default();
        path.push(wrong.to_owned());
        let hint = if message.starts_with("unknown") {
            did_you_mean(wrong, quoted)
        } else {
            String::new()
        };
        let message = match message
            .split_once(", expected")
            .filter(|_| !hint.is_empty())
        {
            Some((unknown, _)) => format!("{unknown}{hint}"),
            None => message.clone(),
        };
        Problem::at(tree.line_at(&path), message)
    })
}
