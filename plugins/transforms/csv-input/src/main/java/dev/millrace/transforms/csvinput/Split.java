package dev.millrace.transforms.csvinput;

import java.io.Serializable;

/**
 * Whole rows of one file.
 *
 * @param file the file's name, for messages
 * @param line the line on which the bytes start
 * @param nullRows how many rows of nothing but nulls come before the bytes
 * @param bytes the rows, {@linkplain Bytes#terminated terminated} at or after {@code length}
 */
record Split(String file, long line, Layout layout, long nullRows, byte[] bytes, int length)
    implements Serializable {}
