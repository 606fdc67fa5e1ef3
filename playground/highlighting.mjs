// Colours for the dialect. They only guess: the compiler is what parses it.
import { StreamLanguage } from '@codemirror/language';

const KEYWORD =
  /^(if|ifnot|elif|else|for|range|in|while|break|continue|try|catch|finally|throw|func|return|class|ctor|super|extern|export|import|include|enum|delete|await|typeof|owns|instanceof|limit|within|yield)$/;
// These are names too, unless they start a line and a value or a name follows.
const LEADING_WORD = /^(?:(?:switch|case|static|get|set)(?= +[\w'"`[(-])|debugger$)/;
const NAME = /^[\p{ID_Start}_$][\p{ID_Continue}$]*/u;

/** @type {import('@codemirror/language').StreamParser<{quote: string}>} */
const parser = {
  languageData: { commentTokens: { line: '#' } },
  startState: () => ({ quote: '' }),
  token(stream, state) {
    state.quote ||= stream.match(/^('''|"""|:::|['"`])/) ? stream.current() : '';
    if (state.quote) {
      while (!stream.eol() && state.quote) {
        if (stream.match(state.quote)) state.quote = '';
        else if (stream.next() === '\\') stream.next();
      }
      return 'string';
    }
    if (stream.match(/^#.*/)) return 'comment';
    if (stream.match(/^(%%|%(?=[\w(),]|$)|\|[:?&]|\$\w*)/)) return 'meta';
    if (stream.match(/^\d[\w.]*/)) return 'number';
    if (stream.match('...')) return null;
    const lead = stream.string.slice(0, stream.pos).trim();
    if (['', 'static'].includes(lead) && stream.match(LEADING_WORD)) return 'keyword';
    if (stream.eat('.')) stream.match(NAME);
    else if (stream.match(NAME))
      return KEYWORD.test(stream.current())
        ? 'keyword'
        : /^(true|false|null|this)$/.test(stream.current())
          ? 'atom'
          : null;
    else stream.next();
    return null;
  },
};

export const dialect = StreamLanguage.define(parser);
