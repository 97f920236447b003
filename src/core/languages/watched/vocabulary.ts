import { wordsInName } from '../../base/text/format';

// The words by which code says what a text is for. All are tested on `wordsOf` a name.

/** `systemPrompt` and `SYSTEM_PROMPT` both give `system prompt`. */
export const wordsOf = (name: string): string => wordsInName(name).join(' ');

/** What holds a prompt, or builds one. A bare `prompt` is as often what a user typed. */
export const PROMPT =
  /^(?!.*\b(user|human|error|cli|confirm|input|ask)\b)(.+ prompts?( |$)|prompts$|prompt (template|text|parts|sections)|(.* )?(instructions?|persona|preamble|backstory)$|(with )?system$|(.* )?(system|sys|developer) (chat )?(message|msg|content|text|template|role))/;

/** What may be a prompt, where nothing is known of its value. */
export const MAY_BE_PROMPT = /prompt|instruction|system|template|messages/;

/** What is said in a turn, and so is no part of the floor. */
export const TURN = /^(user|human|assistant|ai|tool)( chat)?( message( param)?)?$/;
export const CONVERSATION = /(messages?|history|input|query|question|state|request|req)$/;

/** Calls and objects that write a log or make an error. */
export const REPORTS =
  /^(.* )?(s?log|logger|logging|stderr|eprintln|warn|warnings|debug|trace|panic|errorf?|exception)$/;

/** Calls and objects that write to the standard output. */
export const PRINTS = /^(print(ln|f)?|stdout|console)$/;

/** Methods that add to a list or a text. */
export const ADDS = /^(push|append|extend|add|insert|unshift|update|set|write|fprint)/;

/** Calls whose function works out a part of a value. Any other that is passed is a handler. */
export const MAPS = /^(flat )?map$|^(reduce|lazy|from|select)$/;

/** The method of a tool's class whose docstring describes it. */
export const RUNS = /^(a?run|apply|execute|call|forward|invoke)$/;

/** Decorators that make a tool without saying so. */
export const ACTION = /^(action|(kernel|ai) function|tool plain)$/;

export const SCHEMA = /schema$|^(parameters|params|args)$/;
