//! What lies over the sea.
