import ts from '../../base/typescript.cjs';

/**
 * Turns a tagged template into a call. JerryScript makes a template's arrays as it parses, and bytecode in flash cannot
 * hold those. As the standard has it, they are frozen, and the same each time that the template is reached.
 */
export const lowerTaggedTemplates: ts.TransformerFactory<ts.SourceFile> = (context) => (file) => {
  const { factory } = context;
  const kept: ts.VariableDeclaration[] = [];
  const onObject = (method: string, ...values: ts.Expression[]) =>
    factory.createCallExpression(
      factory.createPropertyAccessExpression(factory.createIdentifier('Object'), method),
      undefined,
      values,
    );

  function stringsOf(parts: ts.TemplateLiteralLikeNode[]): ts.Expression {
    const cooked = parts.map((part) =>
      hasBadEscape(part) ? factory.createVoidZero() : factory.createStringLiteral(part.text),
    );
    const raw = parts.map((part) => factory.createStringLiteral(part.rawText!.replace(/\r\n?/g, '\n')));
    const descriptor = factory.createObjectLiteralExpression([
      factory.createPropertyAssignment(
        'value',
        onObject('freeze', factory.createArrayLiteralExpression(raw)),
      ),
    ]);
    const list = factory.createArrayLiteralExpression(cooked);
    const name = factory.createUniqueName('template');
    kept.push(factory.createVariableDeclaration(name));
    const made = onObject(
      'freeze',
      onObject('defineProperty', list, factory.createStringLiteral('raw'), descriptor),
    );
    return factory.createLogicalOr(name, factory.createAssignment(name, made));
  }

  const visit = (original: ts.Node): ts.Node => {
    const node = ts.visitEachChild(original, visit, context);
    if (!ts.isTaggedTemplateExpression(node)) return node;
    const { tag, template } = node;
    const spans = ts.isTemplateExpression(template) ? template.templateSpans : [];
    const parts = [
      ts.isTemplateExpression(template) ? template.head : template,
      ...spans.map((span) => span.literal),
    ];
    const call = factory.createCallExpression(tag, undefined, [
      stringsOf(parts),
      ...spans.map((span) => span.expression),
    ]);
    return ts.setOriginalNode(call, node);
  };

  const lowered = ts.visitEachChild(file, visit, context);
  if (kept.length === 0) return lowered;
  return factory.updateSourceFile(lowered, [
    ...lowered.statements,
    factory.createVariableStatement(undefined, kept),
  ]);
};

/** Only a tag may be given such an escape, and it then sees no cooked text. */
function hasBadEscape({ rawText }: ts.TemplateLiteralLikeNode): boolean {
  const escapes =
    rawText!.match(/\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|u\{0*(?:10|[\da-fA-F])?[\da-fA-F]{1,4}\}|0\d?|[^])/g) ??
    [];
  return escapes.some((escape) => /^\\([xu1-9]|0\d)$/.test(escape));
}
