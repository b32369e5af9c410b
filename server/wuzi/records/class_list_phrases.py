"""What is said about a class list. It is here so that the SDK can print it too."""

# client/locales/*/clubs.json has a sentence for each of these keys.
ENGLISH = {
    "empty": "The list has nobody in it.",
    "not_text": "This is not text. In the spreadsheet, save it as CSV.",
    "unknown_encoding": "That is not one of the encodings that a class list may have.",
    "too_many_rows": "A list may have {most} pupils.",
    "no_name_column": "There is no column called name. To have names made up, give columns=real_name.",
    "which_columns": "It is not clear which column has the public names and which the real ones. "
    "Add the header name,real name, or give columns.",
    "which_separator": "The cells could be separated in two ways. Add a header, or give separator.",
    "which_encoding": "The file's letters could be read in two ways. Save it as CSV UTF-8, or give encoding.",
    "rows_above_header": "Row {row} looks like a header, but has names above it.",
    "bad_quotes": "Row {row} has a quotation mark that is not closed, or text after a closing one.",
    "repeated_column": "Row {row} names the same column twice.",
    "extra_cells": "Row {row} has more cells than the list has columns.",
    "garbled": "Row {row} has letters that were lost in saving. Save the file as CSV UTF-8.",
    "no_name": "Row {row} has no name.",
    "name_length": "Row {row}: a name has from {least} to {most} characters.",
    "name_characters": "Row {row}: a name has letters, digits and _ - . only, and no spaces.",
    "name_reserved": "Row {row}: names that start like that are reserved.",
    "name_repeated": "Row {row} has the same name as row {first}.",
    "name_taken": "Row {row}: somebody has that name already.",
    "real_name_length": "Row {row}: a real name has at most {most} characters.",
}
