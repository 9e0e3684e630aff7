package dev.millrace.hop.output;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The expressions for the text of a document, of which each row gives a piece.
 *
 * @param piece a row's, which for the first row starts the document
 * @param closing what ends it, given the condition that it has only one row
 * @param ifEmpty all of it if no row comes, or null for no file
 */
public record DocumentText(String piece, UnaryOperator<String> closing, @Nullable String ifEmpty) {}
