package dev.millrace.api.command;

/** Tells what a data file or a table holds. */
public interface DataBrowser {}
