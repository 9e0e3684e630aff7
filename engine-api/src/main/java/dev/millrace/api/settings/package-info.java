/**
 * How a settings record is filled from a transform's {@code with}. A component {@code perRow} is
 * the setting {@code per-row}, and {@code for_} is {@code for}. It is required unless it is
 * {@code @Nullable} or has a {@link dev.millrace.api.settings.Default}.
 *
 * <p>A component is a {@code String}, {@code boolean}, {@code int}, {@code long}, {@code double},
 * {@code BigDecimal}, {@code Duration}, {@code Charset}, {@code Locale}, {@code ZoneId}, {@link
 * dev.millrace.api.file.Location}, {@link dev.millrace.api.settings.Constant}, {@link
 * dev.millrace.api.settings.Code}, {@link dev.millrace.api.settings.Secret}, {@link
 * dev.millrace.api.settings.Argument}, an enum, another record, or a {@code List} or {@code
 * Map<String, ...>} of those. A single value is accepted as a list of one. Maps keep the file's
 * order.
 */
@NullMarked
package dev.millrace.api.settings;

import org.jspecify.annotations.NullMarked;
