// Prints what Roslyn sees in the files named on the command line, as the rows that rows.ts reads.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Security.Cryptography;
using System.Text;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

foreach (var path in args)
{
    var root = CSharpSyntaxTree.ParseText(File.ReadAllText(path)).GetRoot();
    var code = string.Join("\n", root.DescendantTokens().SelectMany(Code));
    Console.WriteLine($"code\t{path}\t{Convert.ToHexString(SHA256.HashData(Encoding.UTF8.GetBytes(code)))}");
    foreach (var member in root.DescendantNodes().OfType<MemberDeclarationSyntax>())
    {
        var name = Name(member);
        if (name is null || !member.GetLeadingTrivia().Any(it => it.GetStructure() is DocumentationCommentTriviaSyntax)) continue;
        var line = name.Value.GetLocation().GetLineSpan().StartLinePosition.Line + 1;
        Console.WriteLine($"documented\t{path}\t{line}\t{name.Value.ValueText}");
    }
}

// A token, after the directives before it and the code that they switch off.
static IEnumerable<string> Code(SyntaxToken token) =>
    token.LeadingTrivia
        .SelectMany(trivia =>
            trivia.IsKind(SyntaxKind.DisabledTextTrivia) ? SyntaxFactory.ParseTokens(trivia.ToString()).Select(it => it.Text)
            : trivia.IsDirective ? [trivia.ToString()]
            : [])
        .Append(token.Text);

static SyntaxToken? Name(MemberDeclarationSyntax member) => member switch
{
    BaseTypeDeclarationSyntax it => it.Identifier,
    DelegateDeclarationSyntax it => it.Identifier,
    MethodDeclarationSyntax it => it.Identifier,
    ConstructorDeclarationSyntax it => it.Identifier,
    OperatorDeclarationSyntax it => it.OperatorToken,
    ConversionOperatorDeclarationSyntax it => it.OperatorKeyword,
    _ => null,
};
