// What may follow on a command line, from the tables of commands, options and settings.
#ifndef APP_COMPLETE_H
#define APP_COMPLETE_H

// Prints the words that the last one may become, a line each, with a tab before any description. One that ends with
// "=" is unfinished. A last line of ":files" tells that a file's name may stand there too.
void complete_words(const char *const *words, int count);

#endif
