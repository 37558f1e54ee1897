//! The values that the harness hands to a target.

use std::path::PathBuf;

use super::clients;

#[derive(Debug, Clone, Default)]
pub struct Settings {
    pub base_url: String,
    pub api_key: String,
    pub task: String,
    pub allowed_hosts: Vec<String>,
    /// The pages' other names, which are only kept from the user's own proxy.
    pub forbidden_hosts: Vec<String>,
    /// Each is `NAME=ADDRESS`: a name of the pages that no resolver knows, and where it should lead.
    pub resolve: Vec<String>,
    /// The address of the pages' proxy, with its password.
    pub proxy: Option<String>,
    pub upload_dir: PathBuf,
    pub download_dir: PathBuf,
    /// Optional members that the target is asked to enable.
    pub enable: Vec<String>,
    /// Members of the computer toolset that it is asked to switch off.
    pub disable: Vec<String>,
    pub stream: bool,
    /// The variables that lead to the private display. Those with no value are removed.
    pub desktop: Vec<(&'static str, Option<String>)>,
}

impl Settings {
    /// The environment variables that every target gets.
    pub fn variables(&self) -> Vec<(&'static str, String)> {
        let own = [
            ("TOOLSET_TEST_TASK", "{task}"),
            ("TOOLSET_TEST_ALLOWED_HOSTS", "{allowed_hosts}"),
            ("ALLOWED_DOMAINS", "{allowed_hosts}"),
            ("TOOLSET_TEST_RESOLVE", "{resolve}"),
            ("TOOLSET_TEST_UPLOAD_DIR", "{upload_dir}"),
            ("TOOLSET_TEST_DOWNLOAD_DIR", "{download_dir}"),
            ("TOOLSET_TEST_ENABLE", "{enable}"),
            ("TOOLSET_TEST_STREAM", "{stream}"),
        ];
        let mut variables = clients::variables(&self.base_url, &self.api_key);
        variables.extend(own.map(|(name, template)| (name, self.fill(template))));
        if let Some(proxy) = &self.proxy {
            variables.push(("TOOLSET_TEST_PROXY", proxy.clone()));
        }
        if !self.desktop.is_empty() {
            variables.push(("TOOLSET_TEST_DISABLE", self.fill("{disable}")));
        }
        variables
    }

    fn of_desktop(&self, variable: &str) -> String {
        let found = self.desktop.iter().find(|(name, _)| *name == variable);
        found
            .and_then(|(_, value)| value.clone())
            .unwrap_or_default()
    }

    /// The names that may stand in braces in a template, with their values.
    pub fn placeholders(&self) -> [(&'static str, String); 13] {
        [
            ("task", self.task.clone()),
            ("base_url", self.base_url.clone()),
            ("api_key", self.api_key.clone()),
            ("allowed_hosts", self.allowed_hosts.join(",")),
            ("resolve", self.resolve.join(",")),
            ("proxy", self.proxy.clone().unwrap_or_default()),
            ("upload_dir", self.upload_dir.display().to_string()),
            ("download_dir", self.download_dir.display().to_string()),
            ("enable", self.enable.join(",")),
            ("disable", self.disable.join(",")),
            ("display", self.of_desktop("DISPLAY")),
            ("vnc_port", self.of_desktop("TOOLSET_TEST_VNC_PORT")),
            ("stream", u8::from(self.stream).to_string()),
        ]
    }

    /// Replaces each placeholder, in one pass. Other braces stay as they are.
    pub fn fill(&self, template: &str) -> String {
        let placeholders = self.placeholders();
        let mut pieces = template.split('{');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let known = piece.split_once('}').and_then(|(name, rest)| {
                let (_, value) = placeholders.iter().find(|(known, _)| *known == name)?;
                Some([value.as_str(), rest])
            });
            filled.extend(known.unwrap_or(["{", piece]));
        }
        filled
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_known_placeholders_are_filled_and_only_once() {
        let settings = Settings {
            task: "say {stream}".into(),
            enable: vec!["a".into(), "b".into()],
            ..Settings::default()
        };
        assert_eq!(
            settings.fill(r#"{"task": "{task}", "on": "{enable}"} ${HOME} {stream"#),
            r#"{"task": "say {stream}", "on": "a,b"} ${HOME} {stream"#
        );
    }
}
