#!/bin/sh
# Usage: with_locale.sh FOLDER PROGRAM
# Compiles the locale tr_TR into FOLDER, which needs no root, and runs PROGRAM able to find it.
# The locale's source is in Debian's package "locales".
set -eu

mkdir -p "$1"
localedef --inputfile=tr_TR --charmap=ISO-8859-9 "$1/tr_TR"
LOCPATH=$1 exec "$2"
