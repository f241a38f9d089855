//! Lists and objects as text that can be taken apart and put together again. One that is put
//! together unchanged is the same text, comments and spacing included; what is added to one
//! looks like its neighbours.

use serde_json::Value;

use super::tree::{Kind, Node, slice};

/// How to lay out a new value at some place in a file.
#[derive(Clone)]
pub struct Spot {
    /// The line break and indentation of the line that the value starts on, unless all of the
    /// value belongs on that line.
    margin: Option<String>,
    /// What each level adds to the indentation.
    step: String,
    /// Whether what is inside the value must take as little room as it can.
    is_terse: bool,
}

impl Spot {
    /// The top of a file that is indented as `text` is, or by two spaces.
    pub fn top(text: &str) -> Self {
        let indented =
            text.lines().skip(1).filter(|line| line.trim_start().starts_with(['"', '{']));
        let mut steps = indented.map(|line| &line[..line.len() - line.trim_start().len()]);
        let step = steps.find(|step| !step.is_empty()).unwrap_or("  ");
        let first_line = text.split_inclusive('\n').next().unwrap_or_default();
        let line_break = if first_line.ends_with("\r\n") { "\r\n" } else { "\n" };
        Self { margin: Some(line_break.to_owned()), step: step.to_owned(), is_terse: false }
    }

    pub fn terse(self) -> Self {
        Self { is_terse: true, ..self }
    }

    pub fn line_break(&self) -> &str {
        self.margin.as_deref().unwrap_or("\n").trim_end_matches([' ', '\t'])
    }

    pub fn on_one_line(&self) -> Self {
        Self { margin: None, ..self.clone() }
    }

    /// Writes `value` here. A list of plain values stays on one line.
    pub fn write(&self, value: &Value) -> String {
        let (kind, members): (_, Vec<_>) = match value {
            Value::Object(members) => {
                (Kind::Object, members.iter().map(|(key, it)| (Some(key.as_str()), it)).collect())
            }
            Value::Array(members) => (Kind::List, members.iter().map(|it| (None, it)).collect()),
            plain => return plain.to_string(),
        };
        let is_flat =
            kind == Kind::List && !members.iter().any(|(_, it)| it.is_object() || it.is_array());
        let mut layout =
            Container::new(kind, &if is_flat { self.on_one_line() } else { self.clone() });
        for (key, value) in members {
            layout.push(key, layout.spot().write(value));
        }
        layout.finish()
    }

    /// Writes what `node` says here, as strict JSON. A number too long for 64 bits keeps its digits.
    fn copy(&self, node: Node) -> String {
        // Indenting a large and deep value would multiply its size.
        const LONGEST_INDENTED: usize = 1 << 16;
        let is_container = |node: Node| matches!(node.kind(), Kind::Object | Kind::List);
        if !is_container(node) {
            let is_exact = node.kind() == Kind::Number
                && serde_json::from_str::<serde::de::IgnoredAny>(node.source()).is_ok();
            return if is_exact { node.source().into() } else { node.to_value().to_string() };
        }
        let is_list = node.kind() == Kind::List;
        let is_flat = (is_list && !node.children().any(is_container))
            || node.source().len() > LONGEST_INDENTED;
        let mut layout =
            Container::new(node.kind(), &if is_flat { self.on_one_line() } else { self.clone() });
        for child in node.children() {
            layout.push((!is_list).then(|| child.key()).as_deref(), layout.spot().copy(child));
        }
        layout.finish()
    }

    /// Writes `value` in place of `old`. If both are objects, the members that they share keep
    /// their text, so changing one translation changes one line.
    pub fn rewrite(&self, old: Node, value: &Value) -> String {
        let (Kind::Object, Value::Object(members)) = (old.kind(), value) else {
            return self.write(value);
        };
        let mut layout = Container::of(old, self);
        let mut was = std::mem::take(&mut layout.members);
        for (key, value) in members {
            match was.iter().position(|it| it.node.is_some_and(|node| node.key() == *key)) {
                Some(index) => {
                    let mut member = was.remove(index);
                    if member.node.is_some_and(|node| node.to_value() != *value) {
                        member.value = Some(layout.spot_of(&member).write(value));
                    }
                    layout.members.push(member);
                }
                None => layout.push(Some(key), layout.spot().write(value)),
            }
        }
        layout.finish()
    }
}

/// One member of a list or object, with all the text that belongs to it.
pub struct Member<'a> {
    /// What it was read from.
    pub node: Option<Node<'a>>,
    /// The spacing and comments before it.
    lead: String,
    /// Its key and colon.
    label: String,
    /// Its value, if that is no longer what `node` says.
    pub value: Option<String>,
    /// What stands between it and its comma.
    trail: &'a str,
    /// A comment that ends its line.
    remark: &'a str,
}

impl Member<'_> {
    fn text(&self) -> &str {
        self.value.as_deref().or(self.node.map(Node::source)).unwrap_or("null")
    }
}

pub struct Container<'a> {
    kind: Kind,
    pub members: Vec<Member<'a>>,
    /// The spacing before the first member, and before a new one that isn't first.
    first_lead: String,
    lead: String,
    colon: &'a str,
    trailing_comma: bool,
    /// The spacing and comments before the closing bracket.
    tail: String,
    /// What stands between the brackets if no member does.
    hollow: &'a str,
    step: String,
    is_terse: bool,
}

impl<'a> Container<'a> {
    pub fn new(kind: Kind, spot: &Spot) -> Self {
        let lead = spot.margin.as_ref().map(|margin| format!("{margin}{}", spot.step));
        Self {
            kind,
            members: Vec::new(),
            first_lead: lead.clone().unwrap_or_default(),
            lead: lead.unwrap_or_else(|| if spot.is_terse { "" } else { " " }.to_owned()),
            colon: if spot.is_terse { ":" } else { ": " },
            trailing_comma: false,
            tail: spot.margin.clone().unwrap_or_default(),
            hollow: "",
            step: spot.step.clone(),
            is_terse: spot.is_terse,
        }
    }

    /// Takes apart a list or an object that stands at `spot`.
    pub fn of(node: Node<'a>, spot: &Spot) -> Self {
        let text = |span| slice(node.file(), &span);
        let mut layout = Self::new(node.kind(), spot);
        let (mut from, close) = (node.span().start + 1, node.span().end - 1);
        for child in node.children() {
            let lead = layout.after_remark(text(from..child.member_start()));
            let label = text(child.member_start()..child.span().start);
            let trail = child.comma().map_or("", |comma| text(child.span().end..comma));
            from = child.comma().map_or(child.span().end, |comma| comma + 1);
            if layout.members.is_empty() {
                layout.first_lead = spacing(lead).to_owned();
            }
            if !layout.members.is_empty() || lead.contains('\n') {
                layout.lead = spacing(lead).to_owned();
            } else {
                layout.lead = " ".to_owned();
            }
            layout.colon = if label.ends_with(':') { ":" } else { ": " };
            layout.trailing_comma = child.comma().is_some();
            let (lead, label) = (lead.to_owned(), label.to_owned());
            layout.members.push(Member {
                node: Some(child),
                lead,
                label,
                value: None,
                trail,
                remark: "",
            });
        }
        let rest = text(from..close);
        if layout.members.is_empty() {
            layout.hollow = rest;
        }
        if !layout.members.is_empty() || !rest.trim().is_empty() {
            layout.tail = layout.after_remark(rest).to_owned();
        }
        layout
    }

    /// Gives the last member the comment that ends its line, and returns the rest of `gap`.
    fn after_remark(&mut self, gap: &'a str) -> &'a str {
        let line = gap.lines().next().unwrap_or_default();
        match self.members.last_mut() {
            Some(last) if line.trim_start().starts_with("//") && line.len() < gap.len() => {
                last.remark = line;
                &gap[line.len()..]
            }
            _ => gap,
        }
    }

    /// Where the value of a new member would stand.
    pub fn spot(&self) -> Spot {
        self.spot_after(&self.lead)
    }

    pub fn spot_of(&self, member: &Member) -> Spot {
        self.spot_after(spacing(&member.lead))
    }

    fn spot_after(&self, spacing: &str) -> Spot {
        let margin = (spacing.contains('\n') && !self.is_terse).then(|| spacing.to_owned());
        Spot { margin, step: self.step.clone(), is_terse: self.is_terse }
    }

    pub const fn is_terse(&self) -> bool {
        self.is_terse
    }

    pub fn push(&mut self, key: Option<&str>, value: String) {
        let label = key.map_or_else(String::new, |key| self.label(key));
        let lead = if self.members.is_empty() { &self.first_lead } else { &self.lead }.clone();
        self.members.push(Member {
            node: None,
            lead,
            label,
            value: Some(value),
            trail: "",
            remark: "",
        });
    }

    /// Adds a member of some other object, laid out anew.
    pub fn adopt(&mut self, node: Node<'a>) {
        self.push(Some(&node.key()), self.spot().copy(node));
        if let Some(member) = self.members.last_mut() {
            member.node = Some(node);
        }
    }

    pub fn remove(&mut self, node: Node) {
        if let Some(index) = self.position(node) {
            self.members.remove(index);
        }
    }

    pub fn rename(&mut self, node: Node, key: &str) {
        if let Some(index) = self.position(node) {
            self.members[index].label = self.label(key);
        }
    }

    pub fn replace(&mut self, node: Node, write: impl FnOnce(&Spot) -> String) {
        if let Some(index) = self.position(node) {
            self.members[index].value = Some(write(&self.spot_of(&self.members[index])));
        }
    }

    fn position(&self, node: Node) -> Option<usize> {
        self.members.iter().position(|it| it.node.is_some_and(|held| held.span() == node.span()))
    }

    fn label(&self, key: &str) -> String {
        format!("{}{}", Value::from(key), self.colon)
    }

    pub fn finish(self) -> String {
        let (open, close) = if self.kind == Kind::Object { ('{', '}') } else { ('[', ']') };
        let sizes =
            self.members.iter().map(|it| it.lead.len() + it.label.len() + it.text().len() + 1);
        let mut text = String::with_capacity(sizes.sum::<usize>() + self.tail.len() + 4);
        text.push(open);
        let mut in_remark = false;
        // A comment runs to the end of its line, so whatever follows one must start another.
        let mut separate = |text: &mut String, gap: &str, remark: &str| {
            if in_remark && !gap.starts_with(['\r', '\n']) {
                text.push('\n');
            }
            text.push_str(gap);
            in_remark = !remark.is_empty();
        };
        for (index, member) in self.members.iter().enumerate() {
            let lead = if index == 0 && member.lead == self.lead && member.lead != self.first_lead {
                &self.first_lead
            } else {
                &member.lead
            };
            separate(&mut text, lead, member.remark);
            text += &member.label;
            text += member.text();
            text += member.trail;
            if self.trailing_comma || index + 1 < self.members.len() {
                text.push(',');
            }
            text += member.remark;
        }
        let is_hollow = self.members.is_empty() && self.tail.trim().is_empty();
        separate(&mut text, if is_hollow { self.hollow } else { &self.tail }, "");
        text.push(close);
        text
    }
}

/// The white space at the end of `lead`, from its last line break on.
fn spacing(lead: &str) -> &str {
    let blank = &lead[lead.trim_end().len()..];
    let Some(line) = blank.rfind('\n') else { return blank };
    &blank[line - usize::from(blank[..line].ends_with('\r'))..]
}
