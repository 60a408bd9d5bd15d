// Small Python sources whose comments cite a parameter, or a function of another file.

export const pick = (parameter: string, cited = parameter, name = 'pick') =>
  `def ${name}(rows, ${parameter}):\n    """Take the \`${cited}\`-th of \`rows\`."""\n    return rows[${parameter}]\n`;

export const loader = (name: string) =>
  `def ${name}(path):\n    lines = open(path).readlines()\n    return [line.split() for line in lines]\n`;

export const citer = (cited: string) => `def show(rows):\n    """Print what \`${cited}\` gave."""\n    print(rows)\n`;
