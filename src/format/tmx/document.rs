//! Any of Tiled's files as a tree of elements. Its JSON says what its XML says under nearly the
//! same names, so it is turned into the same tree, and there is one reader.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use crate::format::error::{Fault, excerpt};
use crate::format::json::tree::{Kind, Node, Tree};
use crate::format::xml::{self, Element};
use crate::format::{self, encoding};

pub type Result<T> = std::result::Result<T, Fault>;

/// What only Tiled's maps, tilesets and templates are called.
const EXTENSIONS: [&str; 6] = ["tmx", "tmj", "tsx", "tsj", "tx", "tj"];

/// Whether the file is one of Tiled's. Adventures are `.json` and `.xml` too, so those are told
/// apart by how they start.
pub fn is_from_tiled(path: &Path) -> bool {
    let extension = format::extension(path);
    if !(matches!(extension.as_str(), "json" | "xml") && path.is_file()) {
        return EXTENSIONS.contains(&extension.as_str());
    }
    let mut start = Vec::new();
    File::open(path).and_then(|file| file.take(4096).read_to_end(&mut start)).ok();
    // Its keys are ASCII, so leaving out all else does for any encoding.
    let start: String =
        start.into_iter().filter(|it| (1..128).contains(it)).map(char::from).collect();
    let start = start.trim_start();
    if start.starts_with('<') {
        return start.contains("tilewidth=");
    }
    let mut scanner = Scanner::new(start.trim_start_matches("```json"), &ScannerOptions::default());
    let (mut depth, mut keys, mut last) = (0, Vec::new(), None);
    while let Ok(Some(token)) = scanner.scan() {
        match token {
            Token::OpenBrace | Token::OpenBracket => depth += 1,
            Token::CloseBrace | Token::CloseBracket => depth -= 1,
            Token::String(text) => last = Some(text.to_lowercase()),
            Token::Word(text) => last = Some(text.to_lowercase()),
            Token::Colon if depth == 1 => keys.extend(last.take()),
            _ => {}
        }
    }
    let has = |wanted: &[&str]| keys.iter().any(|key| wanted.contains(&key.as_str()));
    has(&["layers", "tilesets", "tilewidth", "tiledversion"]) && !has(&["locations"])
}

/// Hands the top element of a file to `read`, and gives any fault its line and column.
pub fn read<T>(bytes: &[u8], read: impl FnOnce(&Element) -> Result<T>) -> format::Result<T> {
    let text = Arc::new(encoding::decode(bytes.into())?);
    let top = if text.trim_start().starts_with('<') {
        xml::parse(&text)
    } else {
        Tree::parse(&text).map(|tree| element(tag_of(tree.root(), "map"), tree.root()))
    };
    top.and_then(|top| read(&top)).map_err(|fault| fault.in_text(&text))
}

fn tag_of(node: Node, usual: &'static str) -> &'static str {
    let kind = node.children().find(|it| it.key().eq_ignore_ascii_case("type"));
    let kind = kind.and_then(Node::text).unwrap_or_default().trim().to_lowercase();
    let tags = ["objectgroup", "group", "imagelayer", "tileset", "template"];
    tags.into_iter().find(|&tag| tag == kind).unwrap_or(usual)
}

fn element(name: &'static str, node: Node) -> Element<'static> {
    let bare = |name, node: Node| Element {
        name,
        span: node.span().start as usize..node.span().end as usize,
        ..Element::default()
    };
    let (mut made, mut attributes) = (bare(name, node), Vec::new());
    for member in node.children() {
        let key = member.key().to_lowercase();
        let each = |tag| member.children().map(move |it| element(tag, it));
        let list = |tag, inner| Element { children: each(inner).collect(), ..bare(tag, member) };
        match (key.as_str(), member.kind()) {
            ("layers", Kind::List) => {
                made.children.extend(member.children().map(|it| element(tag_of(it, "layer"), it)))
            }
            ("tilesets", Kind::List) => made.children.extend(each("tileset")),
            ("tiles", Kind::List) => made.children.extend(each("tile")),
            ("objects", Kind::List) => made.children.extend(each("object")),
            ("properties", Kind::List) => made.children.push(list("properties", "property")),
            ("chunks", Kind::List) => made.children.push(list("data", "chunk")),
            ("data", Kind::List | Kind::String) => {
                let ids = member.children().map(|id| id.text().unwrap_or(id.source().into()));
                let text = member.text().map_or_else(|| Vec::from_iter(ids).join(","), Into::into);
                if name == "chunk" {
                    made.text = text.into();
                } else {
                    made.children.push(Element { text: text.into(), ..bare("data", member) });
                }
            }
            ("polygon" | "polyline", Kind::List) => {
                let pair =
                    |it: Element| ["x", "y"].map(|axis| it.attribute(axis).unwrap_or("")).join(",");
                let points = Vec::from_iter(each("point").map(pair)).join(" ");
                let tag = if key == "polygon" { "polygon" } else { "polyline" };
                let attributes = [("points".to_owned(), points)].into();
                made.children.push(Element { attributes, ..bare(tag, member) });
            }
            (_, Kind::Object | Kind::Bool) if child_tag(&key).is_some() => {
                let tag = child_tag(&key).filter(|_| member.source() != "false");
                made.children.extend(tag.map(|tag| element(tag, member)))
            }
            (_, Kind::Bool) => attributes.push((key, member.source().to_owned())),
            _ => attributes.extend(member.text().map(|text| (key, text.into_owned()))),
        }
    }
    made.attributes = attributes.into();
    // In JSON it is the layer that says how its data is encoded, and a list is CSV.
    let setting = |key: &str, usual| (key.to_owned(), made.attribute(key).unwrap_or(usual).into());
    let settings = [setting("encoding", "csv"), setting("compression", "")];
    if let Some(data) = made.children.iter_mut().find(|it| it.is("data")) {
        data.attributes = settings.into();
    }
    made
}

fn child_tag(key: &str) -> Option<&'static str> {
    let tags = ["tileset", "object", "objectgroup", "tileoffset", "ellipse", "point", "text"];
    tags.into_iter().find(|&tag| tag == key)
}

pub fn name<'e>(element: &'e Element) -> &'e str {
    element.attribute("name").unwrap_or_default()
}

pub fn number<T: FromStr>(element: &Element, attribute: &str) -> Result<T> {
    let lacking = || element.fault(tr!("<{0}> has no {1}", excerpt(element.name), attribute));
    optional(element, attribute)?.ok_or_else(lacking)
}

pub fn optional<T: FromStr>(element: &Element, attribute: &str) -> Result<Option<T>> {
    let Some(text) = element.attribute(attribute) else { return Ok(None) };
    let misfit = || {
        let (tag, text) = (excerpt(element.name), excerpt(text));
        element.fault(tr!("the {0} of <{1}> can't be \"{2}\"", attribute, tag, text))
    };
    parse(text).map(Some).ok_or_else(misfit)
}

/// A number, which a script may have written as `4.0`.
pub fn parse<T: FromStr>(text: &str) -> Option<T> {
    let text = text.trim();
    text.strip_suffix(".0").unwrap_or(text).parse().ok()
}

pub fn flag(element: &Element, attribute: &str) -> Option<bool> {
    let text = element.attribute(attribute)?.trim().to_lowercase();
    Some(!matches!(text.as_str(), "0" | "0.0" | "false" | ""))
}

pub fn properties<'e>(owner: &'e Element) -> impl Iterator<Item = &'e Element<'e>> {
    owner.named("properties").flat_map(|list| list.named("property"))
}

/// A custom property. Tiled puts one of several lines inside the element.
pub fn property<'e>(owner: &'e Element, wanted: &str) -> Option<(&'e Element<'e>, &'e str)> {
    let found = properties(owner).find(|it| name(it).trim().eq_ignore_ascii_case(wanted))?;
    Some((found, found.attribute("value").unwrap_or(&found.text)))
}

pub fn whole_property(owner: &Element, name: &str, most: u32) -> Result<Option<u32>> {
    let Some((element, text)) = property(owner, name) else { return Ok(None) };
    let misfit = || tr!("\"{0}\" is \"{1}\", but must be from 0 to {2}", name, excerpt(text), most);
    parse(text).filter(|&value| value <= most).map(Some).ok_or_else(|| element.fault(misfit()))
}
