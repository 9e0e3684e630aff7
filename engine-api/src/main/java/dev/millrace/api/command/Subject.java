package dev.millrace.api.command;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline or workflow that a command asks about.
 *
 * @param text what to take in place of the file's contents, such as an editor's unsaved text
 * @param parameters as paths, their values start at the file's folder
 * @param environment one of its project's, or null for the usual one
 * @param mayConnect whether planning it may reach databases and servers
 */
public record Subject(
    Path file,
    @Nullable String text,
    Map<String, String> parameters,
    @Nullable String environment,
    boolean mayConnect) {}
