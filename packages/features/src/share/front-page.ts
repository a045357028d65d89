export const FRONT_PAGE = "index.html";

/** The browser is told to reach no other host, whatever a page might ask of it. */
const POLICY =
  "default-src 'none'; script-src 'self' file:; style-src 'self' file: 'unsafe-inline'; img-src 'self' file: data:";

/** It holds none of the study's texts, so nothing in it needs escaping. `assets` is the folder with all the rest. */
export function frontPage(studyId: string, assets: string): string {
  return `<!doctype html>
<html lang="en" data-theme="system">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="ceteris-study" content="${studyId}">
<title>A study made with Ceteris</title>
<link rel="icon" href="${assets}/icon.svg">
<link rel="stylesheet" href="${assets}/site.css">
<script defer src="${assets}/site.js"></script>
</head>
<body>
<div id="site"><p id="alone">This page needs the folder ${assets} beside it. If it came in a zip, unpack all of that first.</p></div>
<noscript>This page needs JavaScript.</noscript>
</body>
</html>
`;
}

/** The id of the study that a page is the front of, if it is one of ours. */
export function studyOfPage(html: string): string | undefined {
  return /<meta name="ceteris-study" content="([\w-]+)">/.exec(html)?.[1];
}
