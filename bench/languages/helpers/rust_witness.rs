//! Prints what syn sees in the files named on the command line, as rows of fields separated by tabs.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::hash::{DefaultHasher, Hash, Hasher};
use syn::{visit::Visit, Attribute, Ident};

/// Appends each token but those of `#[doc = "..."]`, which is how the lexer gives a doc comment.
fn flatten(stream: TokenStream, tokens: &mut Vec<String>) {
    for tree in stream {
        let TokenTree::Group(group) = tree else {
            tokens.push(tree.to_string());
            continue;
        };
        let is_attribute = group.delimiter() == Delimiter::Bracket && tokens.last().is_some_and(|last| last == "#");
        if is_attribute && group.stream().to_string().starts_with("doc = ") {
            tokens.pop();
        } else {
            tokens.push(format!("{:?}", group.delimiter()));
            flatten(group.stream(), tokens);
            tokens.push("end".into());
        }
    }
}

struct Lister<'a>(&'a str);

impl Lister<'_> {
    fn note(&self, name: &Ident, attributes: &[Attribute]) {
        if attributes.iter().any(|it| it.path().is_ident("doc") && it.meta.require_name_value().is_ok()) {
            println!("documented\t{}\t{}\t{name}", self.0, name.span().start().line);
        }
    }
}

impl<'ast> Visit<'ast> for Lister<'_> {
    fn visit_item(&mut self, item: &'ast syn::Item) {
        match item {
            syn::Item::Fn(it) => self.note(&it.sig.ident, &it.attrs),
            syn::Item::Struct(it) => self.note(&it.ident, &it.attrs),
            syn::Item::Enum(it) => self.note(&it.ident, &it.attrs),
            syn::Item::Union(it) => self.note(&it.ident, &it.attrs),
            syn::Item::Type(it) => self.note(&it.ident, &it.attrs),
            syn::Item::Trait(it) => self.note(&it.ident, &it.attrs),
            _ => {}
        }
        syn::visit::visit_item(self, item);
    }

    fn visit_impl_item_fn(&mut self, it: &'ast syn::ImplItemFn) {
        self.note(&it.sig.ident, &it.attrs);
    }

    fn visit_trait_item_fn(&mut self, it: &'ast syn::TraitItemFn) {
        self.note(&it.sig.ident, &it.attrs);
    }

    /// Items local to a function are not part of its crate's documentation.
    fn visit_block(&mut self, _: &'ast syn::Block) {}
}

fn main() {
    for path in std::env::args().skip(1) {
        let source = std::fs::read_to_string(&path).expect("a readable file");
        let Ok(file) = syn::parse_file(&source) else { continue };
        Lister(&path).visit_file(&file);
        let mut tokens = Vec::new();
        flatten(source.parse().expect("a file that parses to have tokens"), &mut tokens);
        let mut hasher = DefaultHasher::new();
        tokens.hash(&mut hasher);
        println!("code\t{path}\t{}", hasher.finish());
    }
}
