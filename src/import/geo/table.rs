//! The table (`.dbf`) of a Shapefile, which has a row of properties for each shape.

use shapefile::dbase::encoding::DynEncoding;
use shapefile::dbase::{self, CodePageMark, FieldIndex, FieldType, FieldValue, UnicodeLossy};
use std::io::Cursor;

/// The byte of a table's header that names its encoding.
const CODE_PAGE_OFFSET: usize = 29;
/// This mark means Latin-1, and is the usual one. The library does not know it.
const LATIN_1_MARK: u8 = 0x57;
/// The library cannot read rows of more bytes than this.
const LONGEST_ROW: usize = u16::MAX as usize - 1;
/// More columns than the format allows would take very long to read.
const MOST_COLUMNS: usize = 255;

pub struct Table<'a> {
    file: dbase::File<Cursor<&'a [u8]>>,
    /// The columns that hold text or a switch. Only those can name a shape or say what it is.
    columns: Vec<(FieldIndex, String)>,
    /// Whether a name was passed over because it could not be decoded.
    pub has_unread_names: bool,
}

impl<'a> Table<'a> {
    /// `code_page` is the contents of the `.cpg` file, which overrules the table's own header.
    pub fn open(bytes: &'a [u8], code_page: Option<&[u8]>) -> Result<Self, String> {
        let named = code_page.and_then(|name| DynEncoding::from_name(str::from_utf8(name).ok()?));
        let encoding = named.or_else(|| match *bytes.get(CODE_PAGE_OFFSET)? {
            LATIN_1_MARK => CodePageMark::CP1252.to_encoding(),
            mark => CodePageMark::from(mark).to_encoding(),
        });
        let encoding = encoding.unwrap_or_else(|| UnicodeLossy.into());
        let file =
            dbase::File::open_with_encoding(Cursor::new(bytes), encoding).map_err(damaged)?;
        if file.fields().iter().map(|field| usize::from(field.length())).sum::<usize>()
            > LONGEST_ROW
        {
            return Err("its .dbf has rows that are too long".to_owned());
        }
        let mut columns = Vec::new();
        for (index, field) in file.fields().iter().enumerate().take(MOST_COLUMNS) {
            let is_wanted = matches!(field.field_type(), FieldType::Character | FieldType::Logical);
            if is_wanted && field.length() > 0 {
                columns.push((FieldIndex(index), field.name().to_owned()));
            }
        }
        Ok(Self { file, columns, has_unread_names: false })
    }

    /// The properties in a row, unless that is marked as deleted.
    pub fn row(&mut self, index: usize) -> Result<Option<Vec<(String, String)>>, String> {
        let mut row = self.file.record(index).ok_or("its .dbf has too few rows")?;
        if row.is_deleted().map_err(damaged)? {
            return Ok(None);
        }
        let mut tags = Vec::new();
        for (column, key) in &self.columns {
            let value = match row.read_field(*column).map_err(damaged)? {
                FieldValue::Character(Some(text)) => text,
                FieldValue::Logical(Some(true)) => "true".to_owned(),
                _ => continue,
            };
            if key.eq_ignore_ascii_case("name") && value.contains(char::REPLACEMENT_CHARACTER) {
                self.has_unread_names = true;
            } else {
                tags.push((key.clone(), value));
            }
        }
        Ok(Some(tags))
    }
}

/// The library prints its errors as Rust values, which would mean nothing to the reader.
fn damaged(_: dbase::Error) -> String {
    "its .dbf is damaged".to_owned()
}
