// welkin completion: a shell's script, which asks `welkin --complete` at each press of Tab and so never goes stale.
#include "commands/command.h"
#include <stdio.h>
#include <string.h>

// Bash cuts words at "=", so they are taken from the line, and only what follows the last "=" is handed back.
static const char BASH[] = "_welkin() {\n"
                           "    local line=${COMP_LINE:0:COMP_POINT} words word rest settled=\n"
                           "    read -ra words <<<\"$line\"\n"
                           "    [[ $line == *[[:space:]] ]] && words+=('')\n"
                           "    word=${words[${#words[@]} - 1]}\n"
                           "    [[ $word == *=* && $COMP_WORDBREAKS == *=* ]] && settled=${word%=*}=\n"
                           "    COMPREPLY=()\n"
                           "    while IFS=$'\\t' read -r word rest; do\n"
                           "        if [[ $word == :files ]]; then\n"
                           "            compopt -o default 2>/dev/null\n"
                           "        else\n"
                           "            COMPREPLY+=(\"${word#\"$settled\"}\")\n"
                           "            [[ $word == *= ]] && compopt -o nospace 2>/dev/null\n"
                           "        fi\n"
                           "    done < <(\"${1/#\\~\\//$HOME/}\" --complete \"${words[@]:1}\" 2>/dev/null)\n"
                           "    return 0\n"
                           "}\n"
                           "complete -F _welkin welkin\n";

static const char ZSH[] =
    "#compdef welkin\n"
    "_welkin() {\n"
    "    local line files= result=1\n"
    "    local -a whole unfinished\n"
    "    for line in ${(f)\"$(${~words[1]} --complete \"${(@Q)words[2,CURRENT-1]}\" \"$PREFIX\" 2>/dev/null)\"}; do\n"
    "        case ${line%%$'\\t'*} in\n"
    "        :files) files=1 ;;\n"
    "        *=) unfinished+=(\"${line/$'\\t'/:}\") ;;\n"
    "        *) whole+=(\"${line/$'\\t'/:}\") ;;\n"
    "        esac\n"
    "    done\n"
    "    _describe value whole -- unfinished -S '' && result=0\n"
    "    if [[ -n $files ]] && ((result)); then\n"
    "        compset -P '*='\n"
    "        _files && result=0\n"
    "    fi\n"
    "    return result\n"
    "}\n"
    "if [[ ${funcstack[1]} == _welkin ]]; then _welkin \"$@\"; else compdef _welkin welkin; fi\n";

static const char FISH[] = "function __welkin_complete\n"
                           "    set -l words (commandline -opc)\n"
                           "    set -l word (commandline -ct)\n"
                           "    set -l program (string replace -r '^~/' $HOME/ -- $words[1])\n"
                           "    for line in ($program --complete $words[2..] \"$word\" 2>/dev/null)\n"
                           "        if test $line = :files\n"
                           "            __fish_complete_path \"$word\"\n"
                           "        else\n"
                           "            printf '%s\\n' $line\n"
                           "        end\n"
                           "    end\n"
                           "end\n"
                           "complete -c welkin -f -a '(__welkin_complete)'\n";

static wlk_status run(const arguments *args) {
    static const char *const scripts[][2] = {{"bash", BASH}, {"zsh", ZSH}, {"fish", FISH}};
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        if (strcmp(args->operand, scripts[i][0]) == 0) {
            (void)fputs(scripts[i][1], stdout);
            return WLK_OK;
        }
    }
    return wlk_fail(WLK_NOT_FOUND, "there is no completion for '%s'; choose bash, zsh or fish", args->operand);
}

const command completion_command = {
    .name = "completion",
    .usage = "SHELL",
    .summary = "Prints the script with which bash, zsh or fish completes welkin's words",
    .required_operand = "SHELL",
    .choices = "bash|zsh|fish",
    .examples = {"bash > ~/.local/share/bash-completion/completions/welkin", "zsh > ~/.zfunc/_welkin",
                 "fish > ~/.config/fish/completions/welkin.fish"},
    .run = run,
};
