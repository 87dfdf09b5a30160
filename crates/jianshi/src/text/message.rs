//! One piece of text, in each language and in the words of each front end.

use std::fmt::Display;

/// A language that answers and errors can be read in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Simplified Chinese.
    Chinese,
}

/// How the reader asks their questions, which decides what a setting is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Interface {
    Library,
    Command,
    Python,
    Page,
}

#[derive(Clone, Copy)]
pub(crate) struct Voice {
    pub(crate) language: Language,
    interface: Interface,
}

/// The English and the Chinese: once, or for each [`Interface`] if the text names a setting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Message(Box<[[String; 2]]>);

impl Message {
    pub(crate) fn voiced(varies: bool, render: impl Fn(Voice) -> String) -> Self {
        let interfaces = [Interface::Library, Interface::Command, Interface::Python, Interface::Page];
        let in_both_languages = |&interface: &Interface| {
            [Language::English, Language::Chinese].map(|language| render(Voice { language, interface }))
        };
        Self(interfaces[..if varies { interfaces.len() } else { 1 }].iter().map(in_both_languages).collect())
    }

    /// Text that is the same in every front end.
    pub(crate) fn build(render: impl Fn(Language) -> String) -> Self {
        Self::voiced(false, |voice| render(voice.language))
    }

    /// Text that needs no translation, such as a formula.
    pub(crate) fn verbatim(text: impl Display) -> Self {
        Self::build(|_| text.to_string())
    }

    /// In the words of the library.
    pub(crate) fn text(&self, language: Language) -> &str {
        self.text_for(Interface::Library, language)
    }

    pub(crate) fn text_for(&self, interface: Interface, language: Language) -> &str {
        &self.0.get(interface as usize).unwrap_or(&self.0[0])[language as usize]
    }

    /// The English and the Chinese for each [`Interface`], in its order.
    pub(super) fn by_interface(texts: [[&str; 2]; 4]) -> Self {
        Self(texts.iter().map(|texts| texts.map(str::to_owned)).collect())
    }

    pub(crate) fn join(parts: &[Self], separator: &Self) -> Self {
        Self::voiced(parts.iter().any(Localize::varies), |voice| {
            let parts: Vec<&str> = parts.iter().map(|part| part.text_for(voice.interface, voice.language)).collect();
            parts.join(separator.text(voice.language))
        })
    }
}

/// What may fill a placeholder: a value, or another message.
pub(crate) trait Localize {
    fn localize(&self, voice: Voice) -> String;

    /// Whether it depends on the front end.
    fn varies(&self) -> bool {
        false
    }
}

impl<T: Display> Localize for T {
    fn localize(&self, _: Voice) -> String {
        self.to_string()
    }
}

impl Localize for Message {
    fn localize(&self, voice: Voice) -> String {
        self.text_for(voice.interface, voice.language).to_owned()
    }

    fn varies(&self) -> bool {
        self.0.len() > 1
    }
}
