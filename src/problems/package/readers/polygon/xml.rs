//! An XML file as a tree.

use std::collections::HashMap;
use std::path::Path;

use quick_xml::events::Event;
use quick_xml::{Reader, XmlVersion};

use crate::disk;
use crate::model::{Error, Result};
use crate::text::say;

const MAX_DEPTH: usize = 32;

#[derive(Default)]
pub struct Element {
    name: String,
    attributes: HashMap<String, String>,
    text: String,
    children: Vec<Element>,
}

impl Element {
    /// An element whose children are those at the top of the file.
    pub fn read(file: &Path) -> Result<Self> {
        let text = disk::read_text(file)?;
        let mut reader = Reader::from_str(&text);
        parse(&mut reader).map_err(|error| {
            let before = text.bytes().take(reader.buffer_position() as usize);
            let line = before.filter(|&byte| byte == b'\n').count() + 1;
            error
                .at(say!("line {line}", "{line}번째 줄"))
                .at(file.display())
        })
    }

    /// The elements at a path of names such as `assets/checker`.
    pub fn all(&self, path: &str) -> Vec<&Self> {
        path.split('/').fold(vec![self], |found, name| {
            let children = found.into_iter().flat_map(|one| &one.children);
            children.filter(|child| child.name == name).collect()
        })
    }

    pub fn first(&self, path: &str) -> Option<&Self> {
        self.all(path).first().copied()
    }

    /// An empty one counts as missing.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        let value = self.attributes.get(name)?;
        Some(value.as_str()).filter(|value| !value.is_empty())
    }

    pub fn text_of(&self, path: &str) -> Option<&str> {
        Some(self.first(path)?.text.trim())
    }
}

fn parse(reader: &mut Reader<&[u8]>) -> Result<Element> {
    reader.config_mut().expand_empty_elements = true;
    let (mut current, mut open) = (Element::default(), Vec::new());
    loop {
        match reader.read_event().map_err(Error::input)? {
            Event::Start(_) if open.len() == MAX_DEPTH => {
                return Err(Error::input(say!(
                    "elements are nested more than {MAX_DEPTH} deep",
                    "요소가 {MAX_DEPTH}단계보다 깊이 중첩되어 있습니다"
                )));
            }
            Event::Start(tag) => {
                let mut element = Element {
                    name: text(tag.name().as_ref()),
                    ..Element::default()
                };
                for attribute in tag.attributes() {
                    let attribute = attribute.map_err(Error::input)?;
                    let value = attribute.normalized_value(XmlVersion::Implicit1_0);
                    let value = value.map_err(Error::input)?.into_owned();
                    element
                        .attributes
                        .insert(text(attribute.key.as_ref()), value);
                }
                open.push(std::mem::replace(&mut current, element));
            }
            Event::End(_) => {
                let closed = std::mem::replace(&mut current, open.pop().unwrap_or_default());
                current.children.push(closed);
            }
            Event::Text(piece) => current.text += &text(&*piece),
            Event::Eof if open.is_empty() => return Ok(current),
            Event::Eof => {
                let name = current.name;
                return Err(Error::input(say!(
                    "<{name}> is never closed",
                    "<{name}> 요소가 닫히지 않았습니다"
                )));
            }
            _ => {}
        }
    }
}

fn text(bytes: impl AsRef<[u8]>) -> String {
    String::from_utf8_lossy(bytes.as_ref()).into_owned()
}
