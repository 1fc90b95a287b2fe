//! Capturing a cluster through kubectl.
