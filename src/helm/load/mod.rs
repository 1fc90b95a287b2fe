//! From the files of a chart, in a folder or an archive, to a [`Package`].

mod archive;
mod decode;
mod ignore;
mod lock;
mod metadata;
mod package;
mod tree;

pub use archive::unpack;
pub use ignore::Ignore;
pub use metadata::{Dependency, Import, Maintainer, Metadata, satisfies};
pub use package::{NamedSubchart, Package};
pub use tree::{File, FileTree, base_name};
