package dev.millrace.api.command;

/** Reads, tests and browses a folder's named connections. */
public interface NamedConnections {}
