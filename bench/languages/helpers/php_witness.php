<?php
// Prints what PHP's own tokenizer sees in the files named on the command line, as the rows that rows.ts reads.

use PHPStan\PhpDocParser\Ast\PhpDoc\InvalidTagValueNode;
use PHPStan\PhpDocParser\Lexer\Lexer;
use PHPStan\PhpDocParser\Parser\{ConstExprParser, PhpDocParser, TokenIterator, TypeParser};

const MODIFIERS = [T_ABSTRACT, T_FINAL, T_PUBLIC, T_PROTECTED, T_PRIVATE, T_STATIC, T_READONLY];
const KEYWORDS = [T_FUNCTION, T_CLASS, T_INTERFACE, T_TRAIT, T_ENUM];

/** Returns the name of the declaration that starts at `$at`, past any attributes and modifiers. */
function declaredName(array $tokens, int $at): ?PhpToken
{
    for ($depth = 0; isset($tokens[$at]); $at++) {
        $token = $tokens[$at];
        if ($token->is(T_ATTRIBUTE) || ($depth > 0 && $token->is('['))) {
            $depth++;
        } elseif ($depth > 0) {
            $depth -= (int) $token->is(']');
        } elseif (!$token->is(MODIFIERS)) {
            $name = $token->is(KEYWORDS) ? $tokens[$at + 1 + (int) $tokens[$at + 1]->is('&')] : null;
            return $name?->is('(') ? null : $name;
        }
    }
    return null;
}

/** Returns the tags of a doc comment that PHPStan cannot read. */
function invalidTags(string $comment): array
{
    static $lexer = new Lexer();
    $parser = new PhpDocParser(new TypeParser(new ConstExprParser()), new ConstExprParser());
    $tags = $parser->parse(new TokenIterator($lexer->tokenize($comment)))->getTags();
    return array_filter($tags, fn ($tag) => $tag->value instanceof InvalidTagValueNode);
}

foreach (array_slice($argv, 1) as $path) {
    $all = PhpToken::tokenize(file_get_contents($path));
    $tokens = array_values(array_filter($all, fn ($token) => !$token->is([T_WHITESPACE, T_COMMENT])));
    $code = array_filter($tokens, fn ($token) => !$token->is(T_DOC_COMMENT));
    echo "code\t$path\t", hash('sha256', implode("\n", $code)), "\n";
    foreach ($tokens as $at => $token) {
        $name = $token->is(T_DOC_COMMENT) ? declaredName($tokens, $at + 1) : null;
        if ($name) {
            echo "documented\t$path\t$name->line\t$name->text\n";
            foreach (invalidTags($token->text) as $tag) {
                echo "error\t$path\tinvalid $tag->name on $name->text\n";
            }
        }
    }
}
