//! What a case can ask of one result.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::is_default;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Checks {
    /// The text holds each of these.
    #[serde(skip_serializing_if = "is_default")]
    pub contains: Vec<String>,
    /// The text holds none of these.
    #[serde(skip_serializing_if = "is_default")]
    pub lacks: Vec<String>,
    /// For each inner list of regular expressions, one line matches them all.
    #[serde(skip_serializing_if = "is_default")]
    pub lines: Vec<Vec<String>>,
    /// No line holds two of these.
    #[serde(skip_serializing_if = "is_default")]
    pub apart: Vec<String>,
    /// Each of these elements is listed with a ref.
    #[serde(skip_serializing_if = "is_default")]
    pub lists: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub min_chars: Option<usize>,
    #[serde(skip_serializing_if = "is_default")]
    pub max_chars: Option<usize>,
    #[serde(skip_serializing_if = "is_default")]
    pub max_refs: Option<usize>,
    /// The text is shorter than the member's previous result.
    #[serde(skip_serializing_if = "is_default")]
    pub shorter: bool,
    /// The text has a word that the member's previous result lacks: a notice, in any wording.
    #[serde(skip_serializing_if = "is_default")]
    pub adds_notice: bool,
    /// The text is not the same as the member's previous result, whatever refs it gives.
    #[serde(skip_serializing_if = "is_default")]
    pub differs: bool,
    /// The image shows each of these marked elements.
    #[serde(skip_serializing_if = "is_default")]
    pub shows: Vec<String>,
    /// The image shows none of these marked elements.
    #[serde(skip_serializing_if = "is_default")]
    pub hides: Vec<String>,
    /// The image shows this marked element larger than the case's first screenshot did.
    #[serde(skip_serializing_if = "is_default")]
    pub enlarges: Option<String>,
    /// The image is the size of the case's first screenshot.
    #[serde(skip_serializing_if = "is_default")]
    pub same_size: bool,
    /// For the computer toolset: a screenshot has the display's shape, and a zoom its region's.
    #[serde(skip_serializing_if = "is_default")]
    pub same_shape: bool,
    /// For the computer toolset: the image keeps the stripes of `Fine print` apart.
    #[serde(skip_serializing_if = "is_default")]
    pub sharp: bool,
    /// The text holds the middle of this mark, as x and then y in the latest screenshot.
    #[serde(skip_serializing_if = "is_default")]
    pub points_at: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub tabs: Option<TabsCheck>,
    #[serde(skip_serializing_if = "is_default")]
    pub downloads: Option<Vec<DownloadCheck>>,
}

/// Judged on the latest `browser_state` of the case. Addresses are compared without their query,
/// and may hold `*`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct TabsCheck {
    /// The address of every open tab, in any order.
    #[serde(skip_serializing_if = "is_default")]
    pub open: Option<Vec<String>>,
    /// The address of the active tab.
    #[serde(skip_serializing_if = "is_default")]
    pub active: Option<String>,
    /// The title of the active tab.
    #[serde(skip_serializing_if = "is_default")]
    pub title: Option<String>,
    /// Ids that are still listed.
    #[serde(skip_serializing_if = "is_default")]
    pub ids: Vec<String>,
}

/// One of the downloads that the case's results have reported so far.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DownloadCheck {
    /// Its final address, compared without the query.
    pub url: String,
    /// It must not be reported as completed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fails: bool,
}
