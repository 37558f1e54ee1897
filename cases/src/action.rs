//! What a call asks for: the one key of a call that is not an option.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use toolset_test_contract::{Family, Member, did_you_mean};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Map<String, Value>", into = "Map<String, Value>")]
pub struct Action {
    pub route: Route,
    pub name: String,
    pub input: Map<String, Value>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Route {
    /// `NAME: INPUT`, or `member: {name, input}` for a name that is no member.
    Member,
    /// `tool: {name, input}`: a call with no `toolset_name`.
    Tool,
    /// `computer: {name, input}`, in a case for the browser toolset.
    Computer,
    /// `read: INPUT`: `get_page_text`, or `read_page` where only that is offered.
    Read,
    /// `refused: {}`: the action that the config says the target's approval step refuses.
    Refused,
}

const NAMED_ROUTES: [(&str, Route); 3] = [
    ("member", Route::Member),
    ("tool", Route::Tool),
    ("computer", Route::Computer),
];
const WITHOUT_A_MEMBER: [(&str, Route); 2] = [("read", Route::Read), ("refused", Route::Refused)];
/// Calls that take a name, and that loading puts into the words of the case's toolset.
pub(crate) const BY_NAME: [&str; 2] = ["click", "act"];
const OPTIONS: [&str; 9] = [
    "expect",
    "rule",
    "if_refused",
    "fix",
    "disabled",
    "declared",
    "result",
    "save",
    "must_save",
];

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NamedCall {
    name: String,
    #[serde(default)]
    input: Map<String, Value>,
}

impl Action {
    /// A call to a member of the case's toolset. Anything but an object gives an empty input.
    pub fn member_call(name: impl AsRef<str>, input: Value) -> Self {
        let input = match input {
            Value::Object(input) => input,
            _ => Map::new(),
        };
        Self {
            route: Route::Member,
            name: name.as_ref().to_owned(),
            input,
        }
    }

    /// Navigates to one of the fixture pages.
    pub(crate) fn opening(page: &str) -> Self {
        let url = format!("{{{{site}}}}/{page}");
        Self::member_call(Member::NAVIGATE, json!({ "url": url }))
    }

    pub fn is_member(&self, name: impl AsRef<str>) -> bool {
        self.route == Route::Member && self.name == name.as_ref()
    }

    /// The member that it calls, if it calls one.
    pub fn member(&self) -> Option<Member> {
        Member::named(&self.name).filter(|_| self.route == Route::Member)
    }

    /// The inputs that name an element in place of a ref, a point or a region.
    pub fn places(&self) -> impl Iterator<Item = (&str, Place<'_>)> {
        self.input
            .iter()
            .filter_map(|(key, value)| Some((key.as_str(), Place::of(value)?)))
    }

    fn keys() -> impl Iterator<Item = &'static str> {
        let routes = NAMED_ROUTES
            .into_iter()
            .chain(WITHOUT_A_MEMBER)
            .map(|(key, _)| key);
        (Family::ALL.into_iter())
            .flat_map(Family::members)
            .map(|member| member.name.as_str())
            .chain(routes)
    }
}

/// An element by name, which is looked up in the executor's own reads or screenshots.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place<'a> {
    /// `{element: NAME}`: its ref if the target can list refs, or else its point.
    Element(&'a str),
    /// `{ref_of: NAME}`.
    RefOf(&'a str),
    /// `{point_of: NAME}`.
    PointOf(&'a str),
    /// `{region_of: NAME}`: its box, for `zoom`.
    RegionOf(&'a str),
    /// `{corner_of: NAME}`: its point that is nearest to a corner of the screenshot.
    CornerOf(&'a str),
    /// `{beside: NAME}`: level with it, in the first column to the right of the screenshot.
    Beside(&'a str),
    /// `{below: NAME}`: under it, in the first row below the screenshot.
    Below(&'a str),
}

impl<'a> Place<'a> {
    fn of(value: &'a Value) -> Option<Self> {
        let (key, name) = value
            .as_object()
            .filter(|object| object.len() == 1)?
            .iter()
            .next()?;
        let name = name.as_str()?;
        match key.as_str() {
            "element" => Some(Self::Element(name)),
            "ref_of" => Some(Self::RefOf(name)),
            "point_of" => Some(Self::PointOf(name)),
            "region_of" => Some(Self::RegionOf(name)),
            "corner_of" => Some(Self::CornerOf(name)),
            "beside" => Some(Self::Beside(name)),
            "below" => Some(Self::Below(name)),
            _ => None,
        }
    }

    pub fn name(self) -> &'a str {
        let (Self::Element(name)
        | Self::RefOf(name)
        | Self::PointOf(name)
        | Self::RegionOf(name)
        | Self::CornerOf(name)
        | Self::Beside(name)
        | Self::Below(name)) = self;
        name
    }
}

impl TryFrom<Map<String, Value>> for Action {
    type Error = String;

    fn try_from(entries: Map<String, Value>) -> Result<Self, String> {
        if let Some(key) = entries
            .keys()
            .find(|key| !Self::keys().any(|known| known == *key))
        {
            let hint = did_you_mean(key, Self::keys().chain(OPTIONS));
            return Err(format!(
                "`{key}` is neither a member nor an option of a call{hint}"
            ));
        }
        let mut entries = entries.into_iter();
        let (key, value) = entries
            .next()
            .ok_or("a call needs a member, such as `screenshot: {}`")?;
        if let Some((second, _)) = entries.next() {
            return Err(format!(
                "one call names both `{key}` and `{second}`; begin the second with `-`"
            ));
        }
        let route_among = |routes: &[(&str, Route)]| {
            routes
                .iter()
                .find(|(name, _)| *name == key)
                .map(|(_, route)| *route)
        };
        if let Some(route) = route_among(&NAMED_ROUTES) {
            let NamedCall { name, input } =
                serde_json::from_value(value).map_err(|error| format!("`{key}`: {error}"))?;
            return Ok(Self { route, name, input });
        }
        let input = match value {
            Value::Object(input) => input,
            Value::Null => Map::new(),
            _ => {
                return Err(format!(
                    "the input of `{key}` must be a mapping, such as `{{ url: ... }}`"
                ));
            }
        };
        Ok(Self {
            route: route_among(&WITHOUT_A_MEMBER).unwrap_or(Route::Member),
            name: key,
            input,
        })
    }
}

impl From<Action> for Map<String, Value> {
    fn from(Action { route, name, input }: Action) -> Self {
        let is_member = route == Route::Member && Member::named(&name).is_some();
        let entry = match NAMED_ROUTES
            .iter()
            .find(|(_, named)| *named == route && !is_member)
        {
            Some((key, _)) => ((*key).to_owned(), json!({ "name": name, "input": input })),
            None => (name, Value::Object(input)),
        };
        Map::from_iter([entry])
    }
}

impl JsonSchema for Action {
    fn schema_name() -> Cow<'static, str> {
        "Action".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let named = generator.subschema_for::<NamedCall>().to_value();
        let schema_of = |key| match NAMED_ROUTES.iter().any(|(name, _)| *name == key) {
            true => named.clone(),
            false => json!({ "type": ["object", "null"] }),
        };
        let by_name = BY_NAME.map(|key| (key.to_owned(), json!({ "type": "string" })));
        let properties: Map<_, _> = Self::keys()
            .map(|key| (key.to_owned(), schema_of(key)))
            .chain(by_name)
            .collect();
        json_schema!({ "type": "object", "properties": properties })
    }
}
