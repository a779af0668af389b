% The class of every PDF that the judge writes. It needs only LaTeX itself and the PostScript fonts.
% Commands that begin with \Judge are for the documents that the judge composes.
\NeedsTeXFormat{LaTeX2e}[2021/06/01]
\ProvidesClass{statement}
\LoadClass[11pt,a4paper]{article}
\RequirePackage[T1]{fontenc}
\RequirePackage{amsmath,amssymb,array,color,graphicx,longtable,url,verbatim}

% Nothing of the clock or the machine reaches the file, and no character is dropped in silence.
\newcommand\JudgeStart{%
  \pdfinfoomitdate=1 \pdftrailerid{}\pdfsuppressptexinfo=-1 \pdfsetrandomseed 1 \time=0
  \pdfsuppresswarningpagegroup=1 \pdfminorversion=7 \pdfcompresslevel=3 \tracinglostchars=3
  \pdfpagewidth=\paperwidth \pdfpageheight=\paperheight}

% A statement may define for itself, with \newcommand, a name that is marked here.
\def\judge@yields#1{\@for\judge@name:=#1\do{\@namedef{judge@yields@\judge@name}{}}}
\let\judge@ifdefinable\@ifdefinable
\def\@ifdefinable#1{%
  \ifcsname judge@yields@\expandafter\@gobble\string#1\endcsname\let#1\relax\fi
  \judge@ifdefinable#1}
\let\@@ifdefinable\@ifdefinable

\newcommand\JudgeSet[2]{\@namedef{judge@value@#1}{#2}}
\newcommand\JudgeGet[1]{\@nameuse{judge@value@#1}}
\def\judge@ifset#1{%
  \ifcsname judge@value@#1\endcsname\expandafter\@firstofone\else\expandafter\@gobble\fi}

%% Type and page

\renewcommand\rmdefault{ptm}
\renewcommand\sfdefault{phv}
\renewcommand\ttdefault{txtt}
\renewcommand\textcompsubstdefault{txr}
\def\Hv@scale{0.92}
% With ligatures, the -- and << of a program would become a dash and a quotation mark.
\DeclareFontFamily{T1}{txtt}{\hyphenchar\font=-1 \pdfnoligatures\font}
\DeclareFontShape{T1}{txtt}{m}{n}{<->t1xtt}{}
\DeclareFontShape{T1}{txtt}{m}{it}{<->t1xttsl}{}
\DeclareFontShape{T1}{txtt}{m}{sl}{<->t1xttsl}{}
\DeclareFontShape{T1}{txtt}{b}{n}{<->t1xbtt}{}
\DeclareFontShape{T1}{txtt}{b}{it}{<->t1xbttsl}{}
\DeclareFontShape{T1}{txtt}{bx}{n}{<->t1xbtt}{}
\DeclareFontShape{T1}{txtt}{bx}{it}{<->t1xbttsl}{}
\DeclareMathAlphabet\mathtt{T1}{txtt}{m}{n}
\DeclareTextSymbolDefault\textquotesingle{TS1}
\DeclareEncodingSubset{TS1}{txtt}{0}
\DeclareEncodingSubset{TS1}{txr}{0}
\DeclareFontSubstitution{T1}{ptm}{m}{n}
\DeclareFontSubstitution{TS1}{txr}{m}{n}
\begingroup
\catcode`\'=\active \catcode96=\active
\gdef\@noligs{\catcode39=\active \catcode96=\active \let'\textquotesingle \let`\textasciigrave}
\endgroup
\definecolor{judge@grey}{gray}{0.35}

\setlength\textwidth{160mm}
\setlength\textheight{240mm}
\setlength\oddsidemargin{\dimexpr25mm-1in}
\setlength\topmargin{\dimexpr14mm-1in}
\setlength\headheight{6mm}
\setlength\headsep{9mm}
\setlength\footskip{13mm}
\setlength\parindent{0pt}
\setlength\parskip{6pt plus 1pt minus 1pt}
\setlength\partopsep{0pt}
\setlength\emergencystretch{3em}
\setlength\leftmargini{2em}
\setlength\extrarowheight{1.5pt}
\setlength\abovecaptionskip{6pt}
\setlength\LTpre{\parskip}
\setlength\LTpost{\parskip}
\setcounter{LTchunksize}{1000}
\setcounter{secnumdepth}{0}
\clubpenalty=3000 \widowpenalty=3000 \binoppenalty=3000 \relpenalty=2000 \tolerance=1000
\def\@listI{\leftmargin\leftmargini \topsep\z@ \parsep 3pt \itemsep\z@}
\let\@listi\@listI
\def\fps@figure{!htbp}
\def\fps@table{!htbp}
\renewcommand\topfraction{0.9}
\renewcommand\bottomfraction{0.9}
\renewcommand\textfraction{0.05}
\renewcommand\floatpagefraction{0.85}
\setlength\@fptop{0pt}

\renewcommand\section{\@startsection{section}{1}{\z@}{-10pt plus -3pt minus -2pt}{0.1pt}%
  {\normalfont\large\sffamily\bfseries}}
\renewcommand\subsection{\@startsection{subsection}{2}{\z@}{-6pt plus -2pt minus -1pt}{0.1pt}%
  {\normalfont\normalsize\sffamily\bfseries}}
\let\judge@caption\@makecaption
\long\def\@makecaption#1#2{{\small\judge@caption{#1}{#2}}}
\def\figurename{\JudgeGet{figure}}
\def\tablename{\JudgeGet{table}}
\def\thefigure{\judge@ifset{letter}{\JudgeGet{letter}.}\arabic{figure}}
\def\thetable{\judge@ifset{letter}{\JudgeGet{letter}.}\arabic{table}}

\def\judge@margin#1#2{\hb@xt@\textwidth{\normalfont\footnotesize\sffamily
  \textcolor{judge@grey}{#1\hss#2}}}
\def\ps@problem{\let\@oddhead\@empty \def\@oddfoot{\judge@margin{\JudgeGet{title}}\thepage}}
\pagestyle{problem}

%% The title

\def\judge@limit#1{\judge@ifset{#1-value}{%
  \judge@between\mbox{\textcolor{judge@grey}{\JudgeGet{#1}:} \JudgeGet{#1-value}}%
  \def\judge@between{\hskip2em\relax}}}
\def\judge@title#1{\par{\centering\normalfont\sffamily\parskip\z@
  \judge@ifset{letter}{{\Large\JudgeGet{problem} \JudgeGet{letter}\par}\vskip5pt}%
  {\huge\bfseries\if\relax\detokenize{#1}\relax\JudgeGet{title}\else#1\fi\par}%
  \vskip8pt \small \let\judge@between\@empty
  \judge@limit{time}\judge@limit{memory}\judge@limit{input-file}\judge@limit{output-file}\par}%
  \vskip10pt}
\def\problemname{\@ifnextchar\bgroup\judge@title{\judge@title{}}}
\def\problemyamlname{\JudgeGet{title}}
\def\problemlabel{\JudgeGet{letter}}
\def\timelimit{\JudgeGet{seconds}}

%% What statements in the ICPC format count on

\newenvironment{Input}{\section*{\JudgeGet{input}}}{\par}
\newenvironment{Output}{\section*{\JudgeGet{output}}}{\par}
\newenvironment{Interaction}{\section*{\JudgeGet{interaction}}}{\par}
\newenvironment{Explanation}{\section*{\JudgeGet{notes}}}{\par}
\newif\ifplastex
\def\lt{<}
\def\gt{>}
\def\og{\guillemotleft~\ignorespaces}
\def\fg{\unskip~\guillemotright}
\def\tightlist{\itemsep\z@}
\long\def\epigraph#1#2{\par{\leftskip0.55\linewidth \small\itshape#1\par
  \nobreak\parskip2pt \raggedleft\upshape#2\par}}
\judge@yields{lt,gt,og,fg,tightlist,epigraph,href,timelimit,problemlabel,Explanation}

% These stand in for large packages, which are used instead where they are installed.
\protected\def\JudgeStrike#1{{\sbox\z@{#1}\leavevmode
  \rlap{\vrule\@width\wd\z@\@height0.6ex\@depth-0.5ex}\box\z@}}
\NewDocumentCommand\JudgeMultirow{o m o m o +m}{%
  \smash{\raisebox{\dimexpr(\ht\@arstrutbox+\dp\@arstrutbox)*(1-#2)/2}{#6}}}

% TeX doubles a # that it has read within the argument of some other command.
\ExplSyntaxOn
\cs_new_protected:Npn \judge@undouble
  {\exp_args:NNxx \tl_greplace_all:Nnn \judge@address {\c_hash_str\c_hash_str} {\c_hash_str}}
\ExplSyntaxOff
\def\judge@link#1#2{\leavevmode
  {\let\%\@percentchar \edef\#{\string##}\edef\&{\string&}\edef\_{\string_}\edef~{\string~}%
   \xdef\judge@address{\pdfescapestring{#1}}}\judge@undouble
  \pdfstartlink user{/Subtype/Link/Border[0 0 0]/A<</S/URI/URI(\judge@address)>>}%
  \textcolor[rgb]{0.05,0.2,0.55}{#2}\pdfendlink}
\protected\def\href{\begingroup\@makeother\#\@makeother\%\judge@href}
\def\judge@href#1{\endgroup\judge@link{#1}}

%% Pictures. TeX sees only the files that the judge has given it, under names of the judge's
%% choosing. The log asks for any other, and there is another run.

\newcommand\JudgePicture[2]{\@namedef{judge@picture@#1}{#2}}
\let\judge@include\Ginclude@graphics
\def\Ginclude@graphics#1{%
  {\escapechar\m@ne \edef\_{\string_}%
   \xdef\judge@name{\pdfescapehex{\expandafter\string\csname#1\endcsname}}}%
  \ifcsname judge@picture@\judge@name\endcsname
    \expanded{\noexpand\judge@include{\@nameuse{judge@picture@\judge@name}}}%
  \else
    \wlog{judge wants picture \judge@name\space at \the\inputlineno}\rule{1pt}{1pt}%
  \fi}
% These tell a DVI driver the size, which pdfTeX reads from the file.
\AddToHook{begindocument/end}{%
  \define@key{Gin}{natwidth}{}\define@key{Gin}{natheight}{}\define@key{Gin}{bb}{}}

\newbox\judge@box
\def\judge@fitted#1#2{\leavevmode{\sbox\judge@box{#2}%
  \ifdim\wd\judge@box>\linewidth \sbox\judge@box{\resizebox{\linewidth}{!}{\box\judge@box}}\fi
  \ifdim\ht\judge@box>#1\relax \sbox\judge@box{\resizebox{!}{#1}{\box\judge@box}}\fi
  \box\judge@box}}
\NewCommandCopy\judge@includegraphics\includegraphics
\RenewDocumentCommand\includegraphics{s O{} m}{%
  \judge@fitted{0.95\textheight}{\judge@includegraphics[#2]{#3}}}
\newcommand\JudgeImage[2]{\judge@fitted{0.4\textheight}{\judge@includegraphics[#2]{\pdfunescapehex{#1}}}}

%% Text beside a picture. Each paragraph, in a list too, is narrowed for as many lines as the page
%% still lacks to the picture's foot. What cannot be narrowed starts below the picture.

\newdimen\judge@foot
\newdimen\judge@left
\newdimen\judge@narrowing
\newcount\judge@lines
\newif\ifjudge@beside
\newif\ifjudge@inner
\g@addto@macro\@arrayparboxrestore{\judge@innertrue}
\AddToHook{shipout/after}{\global\judge@foot\z@}

\def\judge@shape{\ifjudge@inner\else\ifjudge@beside
  \def\judge@widths{}\count@\z@
  \@whilenum\count@<\judge@lines\do{\advance\count@\@ne
    \edef\judge@widths{\judge@widths\space\the\dimexpr\@totalleftmargin+\judge@left\relax
      \space\the\dimexpr\linewidth-\judge@narrowing\relax}}%
  \parshape\numexpr\judge@lines+1\relax\judge@widths\space\@totalleftmargin\linewidth
\fi\fi}
\AddToHook{para/begin}{\ifjudge@inner\else\ifjudge@beside
  \global\judge@lines\ifdim\judge@foot>\pagetotal
    \numexpr\dimexpr\judge@foot-\pagetotal\relax/\baselineskip+1\relax\else\z@\fi
  \judge@shape
\fi\fi}
\AddToHook{para/end}{\judge@shape}

\def\judge@below{\ifjudge@inner\else\ifdim\judge@foot>\z@ \par\penalty\@M
  \ifdim\judge@foot>\pagetotal \vskip\dimexpr\judge@foot-\pagetotal+4pt\relax\fi
  \global\judge@foot\z@
\fi\fi}
\@for\judge@name:=center,figure,table,longtable,verbatim,lstlisting\do{%
  \expanded{\noexpand\AddToHook{env/\judge@name/before}}{\judge@below}}
\AddToHook{env/tabular/before}{\ifvmode\judge@below\fi}

\newbox\judge@aside
\NewDocumentEnvironment{wrapfigure}{o m o m}{%
  \par\judge@below
  \global\setbox\judge@aside\vbox\bgroup
    \hsize\ifdim\dimexpr#4>\z@\dimexpr#4\relax\else0.4\textwidth\fi
    \@parboxrestore \def\@captype{figure}\color@begingroup
}{%
  \par\color@endgroup\egroup
  \dimen@\dimexpr\ht\judge@aside+\dp\judge@aside+\parskip+3pt\relax
  \penalty\if@nobreak\@M\else\z@\fi
  \ifdim\dimexpr\pagetotal+\dimen@+\baselineskip>\pagegoal \newpage\fi
  \global\judge@narrowing\dimexpr\wd\judge@aside+14pt\relax
  \lowercase{\in@{#2}}{li}\global\judge@left\ifin@\judge@narrowing\else\z@\fi
  \dimen@ii\prevdepth \nointerlineskip
  \vbox to\z@{\vskip\dimexpr\parskip+3pt\relax
    \hb@xt@\hsize{\ifin@\box\judge@aside\hss\else\hss\box\judge@aside\fi}\vss}%
  \penalty\@M \prevdepth\dimen@ii
  \global\judge@foot\dimexpr\pagetotal+\dimen@\relax \global\judge@besidetrue
  \@ignoretrue}
\long\def\illustration#1#2#3{\begin{wrapfigure}{r}{#1\textwidth}%
  \includegraphics[width=\linewidth]{#2}\par
  \if\relax\detokenize{#3}\relax\else\vskip2pt{\raggedleft\scriptsize\color{judge@grey}#3\par}\fi
  \end{wrapfigure}}

%% Samples. The judge has broken their lines, and says where a page may end. Widths are in columns,
%% of which a row of two cells has 80.

\newcount\judge@sample
\def\nextsample{\ifnum\judge@sample<\JudgeGet{samples}\relax
    \global\advance\judge@sample\@ne \par\judge@below
    \expanded{\noexpand\@@input sample-\the\judge@sample.tex\relax}%
  \else\errmessage{judge: no sample is left to show; add one to data/sample, or ask for fewer}\fi}
\def\remainingsamples{\@whilenum\judge@sample<\JudgeGet{samples}\do{\nextsample}}

\def\judge@columns#1{\dimexpr(\hsize-24pt)*(#1)/80+12pt\relax}
\def\judge@cell#1#2{\hb@xt@#1{\kern6pt #2\hss}}
% It reaches into the next row, or else a screen shows gaps.
\def\judge@rule{\vrule\@width\z@\@height8.8pt\@depth3.4pt\smash{\vrule\@height9.2pt\@depth3.8pt}}
\def\judge@edge#1{\rlap{\judge@rule}#1\llap{\judge@rule}}
\def\judge@line#1{\nointerlineskip\hb@xt@\hsize{#1}\nobreak}
\def\judge@label#1{{\normalfont\small\sffamily\bfseries\strut#1}}
\def\judge@rim#1{\judge@line{\judge@before
  \hb@xt@\judge@width{%
    \rlap{\vrule\@width\judge@width\@height#1\@depth\dimexpr0.4pt-#1\relax}%
    \vrule\@height3pt\ifdim\judge@first<\judge@width\kern\dimexpr\judge@first-0.4pt\relax\vrule\fi
    \hss\vrule}\judge@after}}

\newenvironment{JudgeSample}{\par\addvspace{12pt plus 2pt}\penalty-100
  \normalfont\small\ttfamily\frenchspacing}{\par\penalty\z@\vskip4pt\@ignoretrue}
\newcommand\JudgeLabels[3]{\judge@line{\judge@cell{\judge@columns{#1}}{\kern-6pt\judge@label{#2}}%
  \judge@label{#3}\hss}\kern2pt\nobreak}
\newcommand\JudgeTurnLabels[3]{%
  \judge@line{\rlap{\judge@label{#1}}\hss\judge@label{#2}\hss\llap{\judge@label{#3}}}\kern2pt\nobreak}
% The first argument is l or r for one side's turn, w for the whole width, or else the columns of
% the left one of two cells.
\newenvironment{JudgeFrame}[1]{%
  \let\judge@before\@empty \let\judge@after\hss \def\judge@width{\hsize}\def\judge@first{\judge@width}%
  \if l#1\def\judge@width{\judge@columns{48}}\else
  \if r#1\def\judge@width{\judge@columns{48}}\let\judge@before\hfill\else
  \if w#1\else\def\judge@first{\judge@columns{#1}}\fi\fi\fi
  \judge@rim{3pt}%
}{\judge@rim{0.4pt}}
\newcommand\JudgeRow[2]{\judge@line{\judge@before
  \ifdim\judge@first<\judge@width
    \rlap{\judge@rule}\judge@cell{\judge@first}{#1}%
    \judge@edge{\judge@cell{\dimexpr\judge@width-\judge@first\relax}{#2}}%
  \else\judge@edge{\judge@cell{\judge@width}{#1}}\fi\judge@after}}
\newcommand\JudgeGap{\vskip4pt\relax}
\newcommand\JudgeMayBreak{\penalty\z@}
\newcommand\JudgeContinued{\textcolor{judge@grey}{$\scriptstyle\hookleftarrow$}}

%% For Markdown

\newcommand\JudgeLink[1]{\judge@link{\pdfunescapehex{#1}}}
% \par itself may not stand in a heading or in bold text, where a footnote's paragraphs can.
\newcommand\JudgePar{\par}
% Each paragraph of Markdown ends itself, but LaTeX ends a footnote's last.
\newcommand\JudgeFootnote[1]{\footnote{\def\par{\unskip\space\ignorespaces}#1\unskip\let\par\@@par}}
% What a browser's formulas have besides LaTeX's.
\newcommand\JudgeMarkdown{%
  \def\N{\mathbb{N}}\def\R{\mathbb{R}}\def\Z{\mathbb{Z}}\let\mathbbm\mathbb \let\mathds\mathbb
  \def\nicefrac##1##2{{}^{##1}\!/\!{}_{##2}}\let\sfrac\nicefrac
  \judge@yields{N,R,Z}}
\newcommand\JudgeCountFrom[1]{\setcounter\@enumctr{\numexpr#1-1}}
\newenvironment{JudgeTable}[1]{\par\judge@below\extrarowheight2.5pt \centering\tabular{#1}\hline}
  {\hline\endtabular\par\medskip}
\newenvironment{JudgeLongTable}[1]{\par\judge@below\extrarowheight2.5pt \longtable{#1}\hline}
  {\hline\endlongtable}
\newenvironment{JudgeCode}{\par\judge@below\list{}{\leftmargin1em\parsep\z@}\item\relax
  \small\ttfamily\frenchspacing\parskip\z@}{\endlist}

%% Characters that TeX's own fonts lack are taken from TrueType fonts, which the judge has cut into
%% blocks of 256. \JudgeLetter{the character}{its block}{its place there} routes one that way.

\newcommand\JudgeFont[2]{\@namedef{judge@font@#1#2}{}%
  \pdfmapline{+judge-#1#2 <judge-#2.enc <judge-#1.ttf}}
\def\judge@face{%
  \ifnum\pdfstrcmp{\f@family}{\ttdefault}=0 mono\else
  \ifnum\pdfstrcmp{\f@family}{\sfdefault}=0 sans\else serif\fi\fi}
\def\judge@style{\if b\expandafter\@car\f@series\@nil bold\fi
  \ifnum\pdfmatch{^(it|sl)}{\f@shape}=1 italic\fi}
\def\judge@try#1#2#3{\ifx\judge@found\relax\ifcsname judge@font@#1#2\endcsname
  \dimen@\f@size\p@
  \ifnum\pdfmatch{^mono}{#1}=1 \dimen@0.875\dimen@\fi
  \ifnum\pdfmatch{^sans}{#1}=1 \dimen@\Hv@scale\dimen@\fi
  \font\judge@font=judge-#1#2 at\dimen@
  \iffontchar\judge@font"#3 \def\judge@found{\judge@font\char"#3\relax}\fi
\fi\fi}
\def\judge@letter#1#2#3{\leavevmode{\let\judge@found\relax
  \judge@try{\judge@face\judge@style}{#2}{#3}\judge@try{\judge@face symbols}{#2}{#3}%
  \judge@try{symbols}{#2}{#3}\judge@try{ideographs}{#2}{#3}%
  \ifx\judge@found\relax
    \ifcsname judge@known@#1\endcsname\@nameuse{judge@known@#1}\else
    \errmessage{Unicode character #1 (U+#2#3)}\fi
  \else
    % A line may end before an ideograph or kana, but not before their punctuation.
    \ifnum"#2#3>"303F \ifnum"#2<"FF \hskip\z@\@plus1pt\relax\fi\fi
    \judge@found
  \fi}}
\newcommand\JudgeLetter[3]{\expanded{\noexpand\judge@route{\detokenize{#1}}}{#2}{#3}}
\def\judge@route#1#2#3{%
  \ifcsname u8:#1\endcsname
    \expandafter\let\csname judge@known@#1\expandafter\endcsname\csname u8:#1\endcsname\fi
  \protected\@namedef{u8:#1}{\relax\ifmmode
    \@ifundefined{judge@math@#2#3}{\text{\judge@letter{#1}{#2}{#3}}}{\@nameuse{judge@math@#2#3}}%
    \else\judge@letter{#1}{#2}{#3}\fi}}
% Takes the bytes and the code, both in hexadecimal.
\newcommand\JudgeCharacter[2]{\@ifundefined{u8:\pdfunescapehex{#1}}%
  {\errmessage{Unicode character \pdfunescapehex{#1} (U+#2)}}{\@nameuse{u8:\pdfunescapehex{#1}}}}
\def\judge@math#1#2{\@namedef{judge@math@#1}{#2}\DeclareUnicodeCharacter{#1}{\ensuremath{#2}}}
\judge@math{00B1}\pm \judge@math{00B7}\cdot \judge@math{00D7}\times \judge@math{03C0}\pi
\judge@math{2192}\to \judge@math{2208}\in \judge@math{2212}- \judge@math{221E}\infty
\judge@math{2260}\neq \judge@math{2264}\leq \judge@math{2265}\geq \judge@math{22C5}\cdot
\DeclareUnicodeCharacter{2002}{\enskip}
\DeclareUnicodeCharacter{2003}{\quad}
\DeclareUnicodeCharacter{2009}{\,}
\DeclareUnicodeCharacter{200B}{\hskip\z@\relax}
\DeclareUnicodeCharacter{202F}{\,}
