//! What an importer found and what would mend it, as data.
