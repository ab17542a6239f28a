/* The kit's version. The Makefile reads it from here too. */
#ifndef LABKIT_VERSION_H
#define LABKIT_VERSION_H

#define LABKIT_VERSION "1.0.0"

#endif
