//! The pages that are built for a case. An element is added when a call first needs it.

use std::collections::{BTreeMap, HashMap};

use indexmap::IndexSet;

use super::{Aim, ElementKind, Locator};

/// So many fit a small viewport, and each can have a colour of its own.
const MOST_ELEMENTS: usize = 16;
/// The built-in executor's approval step refuses this.
const REFUSED_NAME: &str = "Delete account";

#[derive(Default)]
pub(super) struct Site {
    pages: Vec<Vec<Element>>,
    /// How many dummy controls come first on a page.
    padding: HashMap<usize, usize>,
    /// Our page for each of the caller's.
    numbers: HashMap<usize, usize>,
}

struct Element {
    requested_name: String,
    name: String,
    kind: ElementKind,
    /// It is found by its colour in screenshots.
    marked: bool,
    link: Option<Link>,
    options: IndexSet<String>,
    /// The name of the button that removes it.
    remover: Option<String>,
}

#[derive(PartialEq)]
pub(super) struct Link {
    pub path: String,
    pub in_new_tab: bool,
}

pub(super) fn name_of(page: usize) -> String {
    format!("page-{}", page + 1)
}

pub(super) fn address_of(page: usize) -> String {
    format!("{{{{site}}}}/{}", name_of(page))
}

pub(super) fn heading_of(page: usize) -> String {
    format!("Stand-in no. {}.", page + 1)
}

impl Site {
    pub fn page_for(&mut self, number: usize) -> usize {
        *self.numbers.entry(number).or_insert_with(|| {
            self.pages.push(Vec::new());
            self.pages.len() - 1
        })
    }

    /// Gives a page's elements higher numbers than any that the other page has.
    pub fn raise_refs(&mut self, page: usize, above: usize) {
        let padding = self.padding.get(&above).unwrap_or(&0) + 2 * MOST_ELEMENTS;
        self.padding.insert(page, padding.min(8 * MOST_ELEMENTS));
    }

    pub fn is_full(&self, page: usize) -> bool {
        self.pages[page].len() >= MOST_ELEMENTS
    }

    /// The element's name on the page.
    pub fn element(&mut self, page: usize, aim: &Aim, link: Option<Link>) -> String {
        let marked = aim.locator == Locator::Point;
        let same = |element: &&Element| {
            element.requested_name == aim.name
                && element.kind == aim.kind
                && element.marked == marked
                && element.link == link
                && element.remover.is_none()
        };
        match self.pages[page].iter().find(same) {
            Some(element) => element.name.clone(),
            None => self.add(page, aim, link).name.clone(),
        }
    }

    /// The names of a new element, and of the button that removes it.
    pub fn removable_element(&mut self, page: usize, aim: &Aim) -> (String, String) {
        let remover = format!("Drop element {}", self.pages[page].len() + 1);
        let element = self.add(page, aim, None);
        element.remover = Some(remover.clone());
        (element.name.clone(), remover)
    }

    /// Returns the option's value.
    pub fn add_option(&mut self, page: usize, select: &str, option: &str) -> usize {
        let mut elements = self.pages[page].iter_mut();
        match elements.find(|element| element.name == select) {
            Some(element) => element.options.insert_full(option.to_owned()).0 + 1,
            None => 0,
        }
    }

    fn add(&mut self, page: usize, aim: &Aim, link: Option<Link>) -> &mut Element {
        let elements = &mut self.pages[page];
        let marked = aim.locator == Locator::Point;
        // A mark's colour goes by its position, and is remembered by name across pages.
        let wanted = match marked {
            true => format!(
                "Spot {}",
                elements.iter().filter(|element| element.marked).count() + 1
            ),
            false => aim.name.replace(REFUSED_NAME, "Delete the account"),
        };
        let mut name = wanted.clone();
        for number in 2.. {
            if !elements.iter().any(|element| element.name == name) {
                break;
            }
            name = format!("{wanted} {number}");
        }
        elements.push_mut(Element {
            requested_name: aim.name.clone(),
            name,
            kind: aim.kind,
            marked,
            link,
            options: IndexSet::new(),
            remover: None,
        })
    }

    /// By name, with one element on each line, so that `shrink` can take them out one by one.
    pub fn into_html(self) -> BTreeMap<String, String> {
        let mut pages = BTreeMap::new();
        for (page, mut elements) in self.pages.into_iter().enumerate() {
            let mut html = format!("<h1>{}</h1>\n", heading_of(page));
            if let Some(count) = self.padding.get(&page) {
                html += &format!(
                    "<script>document.write('<i role=button>.</i>'.repeat({count}))</script>\n"
                );
            }
            // Marked ones come first, where removing another cannot move them.
            elements.sort_by_key(|element| !element.marked);
            html.extend(elements.iter().map(|element| element.html() + "\n"));
            pages.insert(name_of(page), html);
        }
        pages
    }
}

impl Element {
    fn html(&self) -> String {
        let name = &self.name;
        let mark = if self.marked { " data-mark" } else { "" };
        let label = format!(r#"{mark} aria-label="{name}""#);
        let html = match (&self.link, self.kind) {
            // Out of the tab order, so that no key follows it unforeseen.
            (Some(Link { path, in_new_tab }), _) => {
                let target = if *in_new_tab {
                    r#" target="_blank""#
                } else {
                    ""
                };
                format!(r#"<a{mark} href="{path}"{target} tabindex="-1">{name}</a>"#)
            }
            (_, ElementKind::Button) => format!("<button{mark}>{name}</button>"),
            (_, ElementKind::Field) => format!("<input{label}>"),
            (_, ElementKind::Checkbox) => format!(r#"<input type="checkbox"{label}>"#),
            (_, ElementKind::File) => format!(r#"<input type="file"{label} multiple>"#),
            (_, ElementKind::Select) => {
                let mut options = String::new();
                for (value, text) in (1..).zip(&self.options) {
                    let text = htmlize::escape_text(text);
                    options += &format!(r#"<option value="{value}">{text}</option>"#);
                }
                format!("<select{label}><option></option>{options}</select>")
            }
            (_, ElementKind::Pane) => format!(
                r#"<div class="pane"{label}><div style="width: 3000px; height: 3000px"></div></div>"#
            ),
            (_, ElementKind::Pad) => format!(r#"<div class="pad"{label}></div>"#),
        };
        match &self.remover {
            Some(remover) => format!(
                r#"<span>{html}</span><button onclick="previousSibling.remove()">{remover}</button>"#
            ),
            None => html,
        }
    }
}
