//! Finding the object that will break an extension.
