//! A git revision as a tree of files.
