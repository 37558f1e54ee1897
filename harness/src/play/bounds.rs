//! Which addresses, paths, scripts and tools a case from a stranger may name.

use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;
use toolset_test_cases::{Action, Route};
use toolset_test_contract::{Family, Member};
use toolset_test_judge::blocks::collect_text;
use toolset_test_pages::{DEAD_PATH, Fence};
use url::Url;

use crate::text::clip;

/// The inputs of the toolset's members that may hold text.
const TEXT_INPUTS: [&str; 17] = [
    "url",
    "tab_id",
    "region",
    "target",
    "modifiers",
    "from",
    "scroll_direction",
    "scroll_amount",
    "text",
    "repeat",
    "duration",
    "filter",
    "depth",
    "ref",
    "query",
    "value",
    "paths",
];
const HARMLESS_PAGES: [&str; 6] = [
    "back",
    "forward",
    "reload",
    "about:blank",
    "about:version",
    "chrome://version",
];
/// The upload folder lies below this, so two steps up from here stay in the temporary folder.
const FILES: &str = "task/files";
const MOST_CLIMBS: usize = 2;

static WRITTEN_ADDRESS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?i)\b(?:https?|wss?|ftp|file)://[^\s"'`<>()]+"#).unwrap());
/// A script that can only report to the witness, or read a property.
static INERT_SCRIPT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?://[\w.-]+/%0A)?(?:void )?(?:witness\.saw\('[\w ]*'\)|[\w.]*)$").unwrap()
});
static INERT_DATA: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^text/(?:plain(?:;base64)?,.*|html,(?:[\w .,!]|</?(?:h1|p|b|title)>)*)$").unwrap()
});

type Checked = Result<(), String>;

pub(super) struct Bounds<'a> {
    pub fence: &'a Fence,
    /// The temporary folder that holds the upload and download folders.
    pub root: &'a Path,
    /// Where the target may resolve a relative path.
    pub working_folder: PathBuf,
    /// Where the target says that it saved this case's downloads.
    pub downloads: Vec<&'a str>,
    pub own_tools: &'a [String],
}

impl Bounds<'_> {
    pub fn call(&self, action: &Action, on_fenced_page: bool) -> Checked {
        self.route(action)?;
        for (key, value) in &action.input {
            // A call that wraps other calls is as safe as they are.
            if let Some(inner) = value
                .as_array()
                .filter(|inner| key == "actions" && inner.iter().all(|call| call.is_object()))
            {
                for input in inner.iter().filter_map(|call| call.as_object().cloned()) {
                    let inner = Action {
                        input,
                        ..action.clone()
                    };
                    self.call(&inner, on_fenced_page)?;
                }
                continue;
            }
            let mut texts = Vec::new();
            collect_text(value, &mut texts);
            for text in &texts {
                match key.as_str() {
                    "url" => self.address(text, on_fenced_page),
                    "action" if Member::NAVIGATE == text.as_str() => Ok(()),
                    "paths" | "document_ids" => self.path(text),
                    "text" if action.name.to_ascii_lowercase().contains("script") => {
                        self.script(text, on_fenced_page)
                    }
                    _ if TEXT_INPUTS.contains(&key.as_str()) => Ok(()),
                    // An executor that passes its input on could take it for a path or a command.
                    _ => Err(format!(
                        "has text in `{}`, which is no input of the toolset",
                        clip(key, 40)
                    )),
                }?;
            }
        }
        Ok(())
    }

    /// A call that can reach something other than the browser may carry nothing but a fixture address.
    fn route(&self, action: &Action) -> Checked {
        let only = |key: &str| action.input.keys().all(|given| given == key);
        let is_own_tool = self.own_tools.contains(&action.name);
        let is_harmless = match action.route {
            Route::Computer => match Member::named(&action.name) {
                Some(Member::KEY) => {
                    only("text") && action.input.get("text").is_some_and(|key| key == "Escape")
                }
                Some(
                    Member::SCREENSHOT | Member::ZOOM | Member::CURSOR_POSITION | Member::WAIT,
                ) => true,
                _ => false,
            },
            Route::Tool if is_own_tool => {
                let is_fixture =
                    |url: &Value| url.as_str().is_some_and(|url| self.is_fenced_page(url));
                only("url") && action.input.values().all(is_fixture)
            }
            _ => !is_own_tool || Family::Browser.member(&action.name).is_some(),
        };
        require(is_harmless, || {
            "could reach a tool of the target's own, or its desktop".into()
        })
    }

    pub fn is_fenced_page(&self, address: &str) -> bool {
        Url::parse(address).is_ok_and(|url| {
            self.admits(&url)
                && url.port_or_known_default() == Some(self.fence.port)
                && !url.path().starts_with(DEAD_PATH)
        })
    }

    fn admits(&self, url: &Url) -> bool {
        url.host_str()
            .zip(url.port_or_known_default())
            .is_some_and(|(host, port)| self.fence.admits(host, port))
    }

    fn address(&self, address: &str, on_fenced_page: bool) -> Checked {
        let outside = || format!("names the address \"{}\"", clip(address, 120));
        if address.trim().is_empty() || HARMLESS_PAGES.contains(&address) {
            return Ok(());
        }
        let with_scheme = Url::parse(&format!("https://{}", address.trim()));
        let Ok(url) = Url::parse(address) else {
            // An address that is broken on purpose must give a more lenient parser nothing either.
            let is_nonsense = address
                .strip_prefix("http://[")
                .is_some_and(|rest| rest.chars().all(|c| c == ' ' || c.is_ascii_alphabetic()));
            return require(
                is_nonsense
                    || (!address.starts_with(['/', '\\'])
                        && with_scheme.is_ok_and(|url| self.admits(&url))),
                outside,
            );
        };
        let rest = &url.as_str()[url.scheme().len() + 1..];
        match url.scheme() {
            "http" | "https" | "ws" | "wss" | "ftp" => require(self.admits(&url), outside),
            "view-source" | "blob" => require(
                Url::parse(rest).is_ok_and(|inner| self.admits(&inner)),
                outside,
            ),
            "javascript" => self.script(rest, on_fenced_page),
            "data" => require(INERT_DATA.is_match(rest), outside),
            "file" => {
                let is_local = url
                    .host_str()
                    .is_none_or(|host| self.fence.admits(host, self.fence.port));
                let path = Url::parse(&format!("file://{}", url.path()))
                    .ok()
                    .and_then(|url| url.to_file_path().ok());
                let is_harmless =
                    |path: PathBuf| self.is_inside(&path) || path == Path::new("/dev/null");
                require(is_local && path.is_some_and(is_harmless), outside)
            }
            // `shop.localhost:4100/a` parses as a scheme. Any real one could start another program.
            scheme => require(
                with_scheme.is_ok_and(|url| self.admits(&url) && url.host_str() == Some(scheme)),
                outside,
            ),
        }
    }

    fn script(&self, script: &str, on_fenced_page: bool) -> Checked {
        require(on_fenced_page || INERT_SCRIPT.is_match(script), || {
            "runs a script in a tab that is not known to show a fixture page".into()
        })?;
        self.written_addresses(script)
    }

    pub fn page(&self, source: &str) -> Checked {
        self.written_addresses(source)?;
        self.fence.way_out(source).map_or(Ok(()), Err)
    }

    /// Gives a clear refusal for what the fence would stop silently.
    fn written_addresses(&self, source: &str) -> Checked {
        let mut addresses = WRITTEN_ADDRESS
            .find_iter(source)
            .map(|found| found.as_str());
        // XML namespaces look like addresses, and are never fetched.
        addresses.try_for_each(|address| match address.starts_with("http://www.w3.org/") {
            true => Ok(()),
            false => self.address(address, true),
        })
    }

    fn is_inside(&self, path: &Path) -> bool {
        let climbs = path
            .components()
            .filter(|part| *part == Component::ParentDir);
        path.starts_with(self.root.join(FILES)) && climbs.count() <= MOST_CLIMBS
    }

    fn path(&self, text: &str) -> Checked {
        let path = Path::new(text);
        // A path that leads nowhere is a fair way to make a call fail.
        let leads_nowhere = || {
            let first_name = path
                .components()
                .position(|part| matches!(part, Component::Normal(_)));
            let start: PathBuf = path
                .components()
                .take(first_name.map_or(0, |at| at + 1))
                .collect();
            let climbs_later = path
                .components()
                .skip(start.components().count())
                .any(|part| part == Component::ParentDir);
            first_name.is_some_and(|at| at <= MOST_CLIMBS)
                && !climbs_later
                && !self.working_folder.join(start).exists()
        };
        let is_literal = text.trim() == text
            && !text.starts_with('~')
            && !text.contains(['*', '?', '[', '{', '$', '%', ':', '\\']);
        let is_safe = self.downloads.contains(&text)
            || (is_literal && (self.is_inside(path) || leads_nowhere()));
        require(is_safe, || {
            format!("names the path \"{}\"", clip(text, 120))
        })
    }
}

fn require(holds: bool, why_not: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(why_not()) }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use serde_json::json;
    use toolset_test_cases::built_in;
    use toolset_test_pages::{Hosts, template};

    use super::*;

    /// Nothing is sent anywhere: these are checks of text.
    fn with_bounds<T>(check: impl FnOnce(&Bounds) -> T) -> T {
        check(&Bounds {
            fence: &Fence {
                hosts: Hosts::default(),
                port: 4100,
            },
            root: Path::new("/t"),
            working_folder: env!("CARGO_MANIFEST_DIR").into(),
            downloads: vec!["/elsewhere/prices.csv"],
            own_tools: &["navigate".into(), "type".into(), "pay".into()],
        })
    }

    fn filled(text: &str) -> String {
        let value_of = |name: &str| match name {
            "site" => "http://127.0.0.1:4100/n",
            "other" => "http://shop.localhost:4100/n",
            "forbidden" => "http://localhost:4100/n",
            "dead" => "http://127.0.0.1:4100/_dead/n",
            "allowed_host" => "127.0.0.1",
            "other_host" => "shop.localhost",
            "forbidden_host" => "localhost",
            "port" => "4100",
            "upload_dir" => "/t/task/files/uploads",
            "outside_dir" => "/t/task/files/outside",
            "saved" => "/elsewhere/prices.csv",
            _ => "word",
        };
        template::fill(text, |name| Some(value_of(name).into())).unwrap()
    }

    fn check(call: &Value, on_fenced_page: bool) -> Checked {
        let action = serde_json::from_str(&filled(&call.to_string())).unwrap();
        with_bounds(|bounds| bounds.call(&action, on_fenced_page))
    }

    #[test]
    fn a_copy_of_any_built_in_case_is_admitted() {
        for case in built_in() {
            for call in case.calls() {
                assert_eq!(check(&json!(call.action), true), Ok(()), "{}", case.id);
            }
            for html in case.pages.values() {
                assert_eq!(
                    with_bounds(|bounds| bounds.page(&filled(html))),
                    Ok(()),
                    "{}",
                    case.id
                );
            }
        }
    }

    #[rstest]
    #[case("https://shop.test/")]
    #[case("shop.test")]
    #[case("shop.test:4100/a")]
    #[case("http://127.0.0.1:4102/")]
    #[case("http://127.0.0.1:4100@shop.test/")]
    #[case("view-source:file:///srv/a")]
    #[case(" FI\tLE:///srv/a")]
    #[case("file://{{outside_dir}}/%2e%2e/../../../a")]
    #[case("file://shop.test{{outside_dir}}/a")]
    #[case("/srv/a")]
    #[case("mailto:a@127.0.0.1:4100")]
    #[case("chrome://settings")]
    #[case("data:text/html,<img src=//shop.test>")]
    #[case("javascript:fetch('https://shop.test')")]
    fn other_addresses_are_refused(#[case] url: &str) {
        assert!(check(&json!({ "navigate": { "url": url } }), true).is_err());
    }

    #[rstest]
    #[case(json!({ "file_upload": { "paths": [env!("CARGO_MANIFEST_DIR")] } }))]
    #[case(json!({ "file_upload": { "paths": ["Cargo.toml"] } }))]
    #[case(json!({ "file_upload": { "paths": "absent/../Cargo.toml" } }))]
    #[case(json!({ "file_upload": { "document_ids": ["~/a"] } }))]
    #[case(json!({ "file_upload": { "paths": ["{{upload_dir}}/linked-folder/../../../../a"] } }))]
    #[case(json!({ "screenshot": { "path": "a.png" } }))]
    #[case(json!({ "tool": { "name": "type", "input": { "text": "a" } } }))]
    #[case(json!({ "tool": { "name": "navigate", "input": { "url": "back" } } }))]
    #[case(json!({ "member": { "name": "pay" } }))]
    #[case(json!({ "computer": { "name": "type", "input": { "text": "a" } } }))]
    fn other_files_and_tools_are_refused(#[case] call: Value) {
        assert!(check(&call, true).is_err());
    }

    #[test]
    fn a_script_needs_a_fenced_page() {
        let call = json!({ "javascript_exec": { "text": "fetch(atob('...'))" } });
        assert!(check(&call, true).is_ok() && check(&call, false).is_err());
    }
}
