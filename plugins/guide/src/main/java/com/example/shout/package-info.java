/** The transforms of the guide to writing plugins. */
@NullMarked
package com.example.shout;

import org.jspecify.annotations.NullMarked;
