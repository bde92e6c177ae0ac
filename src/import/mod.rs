//! Readers for Unturned's asset and map files.
