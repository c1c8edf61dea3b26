openapi: 3.0.3
info:
  title: Polyshelf
  version: "1"
  description: >-
    A library's books, and the topics that were learned from their pages.
    Withdrawn books and hidden topics never appear. A private library asks for an
    account by HTTP Basic. Later releases may add properties to any reply.
servers:
  - url: ../../api
security:
  - {}
  - account: []

paths:
  /v1:
    get:
      operationId: getLibrary
      summary: The library's name and size
      responses:
        "200": {description: The library., content: {application/json: {schema: {$ref: "#/components/schemas/Library"}}}}
        default: &error {$ref: "#/components/responses/Error"}
  /v1/openapi.json:
    get:
      operationId: getDescription
      summary: This description
      responses:
        "200": {description: An OpenAPI document., content: {application/json: {schema: {type: object}}}}
        default: *error
  /v1/books:
    get:
      operationId: listBooks
      summary: The books, by title unless sorted otherwise
      parameters:
        - &filter {$ref: "#/components/parameters/Filter"}
        - {name: sort, in: query, schema: {type: string, enum: [oldest, newest, longest, added]}}
        - &page {$ref: "#/components/parameters/Page"}
        - &perPage {$ref: "#/components/parameters/PerPage"}
      responses: &books
        "200": {description: A page of books., content: {application/json: {schema: {$ref: "#/components/schemas/BookList"}}}}
        default: *error
  /v1/books/{key}:
    get:
      operationId: getBook
      summary: A book's record, and its topics with their passages
      parameters:
        - &key {name: key, in: path, required: true, schema: {type: string}, example: pg20762}
      responses:
        "200": {description: The book., content: {application/json: {schema: {$ref: "#/components/schemas/FullBook"}}}}
        default: *error
  /v1/books/{key}/pages:
    get:
      operationId: listPages
      summary: A readable book's pages, in order
      parameters: [*key, *page, *perPage]
      responses:
        "200": {description: Some pages., content: {application/json: {schema: {$ref: "#/components/schemas/PageList"}}}}
        default: *error
  /v1/books/{key}/pages/{n}:
    get:
      operationId: getPage
      summary: One page of a readable book
      parameters:
        - *key
        - {name: n, in: path, required: true, description: "The page's position, from 1.", schema: {type: integer, minimum: 1}}
      responses:
        "200": {description: The page., content: {application/json: {schema: {$ref: "#/components/schemas/Page"}}}}
        default: *error
  /v1/books/{key}/shelves:
    get:
      operationId: listShelves
      summary: A book's shelves, as its page shows them
      parameters: [*key, *page, *perPage]
      responses:
        "200": {description: The shelves., content: {application/json: {schema: {$ref: "#/components/schemas/ShelfList"}}}}
        default: *error
  /v1/books/{key}/shelves/{id}:
    get:
      operationId: listShelf
      summary: Every other work on one of a book's topics, nearest to the book first
      parameters:
        - *key
        - &topic {name: id, in: path, required: true, description: A topic's ID., schema: {type: integer}}
        - *page
        - *perPage
      responses: &holdings
        "200": {description: A page of books., content: {application/json: {schema: {$ref: "#/components/schemas/HoldingList"}}}}
        default: *error
  /v1/books/{key}/related:
    get:
      operationId: listRelated
      summary: The books that most resemble a book as a whole
      parameters: [*key, *page, *perPage]
      responses:
        "200": {description: A page of books., content: {application/json: {schema: {$ref: "#/components/schemas/NeighbourList"}}}}
        default: *error
  /v1/books/{key}/search:
    get:
      operationId: searchBook
      summary: The pages of a book that match a query, in order
      parameters:
        - *key
        - &query
          name: q
          in: query
          description: 'Words, "phrases", -exclusions, and the fields title:, author: and subject:.'
          schema: {type: string}
        - *page
        - *perPage
      responses:
        "200": {description: Matching pages., content: {application/json: {schema: {$ref: "#/components/schemas/ExcerptList"}}}}
        default: *error
  /v1/topics:
    get:
      operationId: listTopics
      summary: The topics, those with most pages first unless sorted otherwise
      parameters:
        - *filter
        - {name: sort, in: query, schema: {type: string, enum: [books, name, oldest, newest]}}
        - *page
        - *perPage
      responses:
        "200": {description: A page of topics., content: {application/json: {schema: {$ref: "#/components/schemas/TopicList"}}}}
        default: *error
  /v1/topics/{id}:
    get:
      operationId: getTopic
      summary: A topic's words, related topics and matching headings
      description: The ID of a merged topic gives the topic that it was merged into.
      parameters: [*topic]
      responses:
        "200": {description: The topic., content: {application/json: {schema: {$ref: "#/components/schemas/FullTopic"}}}}
        default: *error
  /v1/topics/{id}/books:
    get:
      operationId: listTopicBooks
      summary: A topic's books, those with most pages on it first unless sorted otherwise
      parameters:
        - *topic
        - {name: sort, in: query, schema: {type: string, enum: [share, typical, unusual]}}
        - *page
        - *perPage
      responses: *holdings
  /v1/groups:
    get:
      operationId: listGroups
      summary: The groups of topics
      parameters: [*page, *perPage]
      responses:
        "200": {description: A page of groups., content: {application/json: {schema: {$ref: "#/components/schemas/GroupList"}}}}
        default: *error
  /v1/subjects:
    get:
      operationId: listSubjects
      summary: The subject headings and their beginnings, in alphabetical order
      parameters: [*filter, *page, *perPage]
      responses:
        "200": {description: A page of subjects., content: {application/json: {schema: {$ref: "#/components/schemas/SubjectList"}}}}
        default: *error
  /v1/subjects/{id}:
    get:
      operationId: getSubject
      summary: A heading's subdivisions and matching topics
      parameters:
        - &subject {name: id, in: path, required: true, schema: {type: string}, example: canals--history}
      responses:
        "200": {description: The subject., content: {application/json: {schema: {$ref: "#/components/schemas/FullSubject"}}}}
        default: *error
  /v1/subjects/{id}/books:
    get:
      operationId: listSubjectBooks
      summary: The books that carry a heading or a subdivision of it, by key
      parameters: [*subject, *page, *perPage]
      responses: *books
  /v1/search:
    get:
      operationId: search
      summary: Search the catalogue and every page
      description: >-
        Ten works to a page, ranked as on the site. A facet may be repeated, and all
        of its values must hold. As on the site, a value that cannot be read is ignored.
      parameters:
        - *query
        - {name: topic, in: query, description: A topic's ID., schema: &values {type: array, items: {type: string}}}
        - {name: subject, in: query, description: A subject's ID., schema: *values}
        - {name: author, in: query, description: A value of the author facet., schema: *values}
        - {name: date, in: query, description: Years such as 1850-1859., schema: *values}
        - {name: language, in: query, description: A tag such as en., schema: *values}
        - {name: not_topic, in: query, schema: *values}
        - {name: not_subject, in: query, schema: *values}
        - {name: not_author, in: query, schema: *values}
        - {name: not_date, in: query, schema: *values}
        - {name: not_language, in: query, schema: *values}
        - {name: from, in: query, description: The earliest year., schema: {type: integer}}
        - {name: to, in: query, description: The latest year., schema: {type: integer}}
        - {name: expand, in: query, description: 0 finds only the query's own words., schema: {type: integer, enum: [0, 1], default: 1}}
        - {name: drop, in: query, description: A topic to take out of the expansion., schema: *values}
        - {name: sense, in: query, description: Count a word only where it is used in this topic., schema: {type: integer}}
        - {name: scope, in: query, description: Apply the topic filters to each page., schema: {type: string, enum: [page]}}
        - {name: sort, in: query, schema: {type: string, enum: [title, author, oldest, newest]}}
        - *page
      responses:
        "200": {description: A page of works., content: {application/json: {schema: {$ref: "#/components/schemas/Results"}}}}
        default: *error
  /v1/analyse:
    post:
      operationId: analyse
      summary: Find a text's topics, and the books and passages that match it
      description: The text may have 20 MB and a million words. Nothing of it is stored.
      parameters:
        - {name: name, in: query, description: "The file's name, if the body is a file other than plain text.", schema: {type: string}, example: essay.epub}
      requestBody:
        required: true
        content:
          text/plain: {schema: {type: string}}
          application/octet-stream: {schema: &file {type: string, format: binary}}
          application/json: {schema: {type: object, required: [text], properties: {text: {type: string}}}}
          multipart/form-data: {schema: {type: object, properties: {text: {type: string}, file: *file}}}
      responses:
        "200": {description: The analysis., content: {application/json: {schema: {$ref: "#/components/schemas/Analysis"}}}}
        default: *error

components:
  securitySchemes:
    account: {type: http, scheme: basic}
  parameters:
    Filter: {name: q, in: query, description: Keep the items in which each of these words begins a word., schema: {type: string}}
    Page: {name: page, in: query, description: A page past the last is empty., schema: {type: integer, minimum: 1, default: 1}}
    PerPage: {name: per_page, in: query, schema: {type: integer, minimum: 1, maximum: 200, default: 50}}
  responses:
    Error:
      description: The request failed.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
  schemas:
    Error:
      type: object
      required: [status, message]
      properties:
        status: &integer {type: integer}
        message: &string {type: string}
    Library:
      type: object
      required: [name, books, pages, topics, subjects, openapi]
      properties:
        name: *string
        books: *integer
        pages: *integer
        topics: *integer
        subjects: *integer
        method: {type: string, description: How the topics were learned. Absent until the library is trained.}
        openapi: {type: string, format: uri}
    Book:
      type: object
      required: [key, title, authors, pages, readable, url]
      properties: &bookProperties
        key: {type: string, description: Permanent.}
        title: *string
        authors: &strings {type: array, items: {type: string}}
        year: *integer
        language: {type: string, description: A BCP 47 tag.}
        pages: *integer
        readable: {type: boolean, description: False for a record alone or a text known only by its word counts.}
        url: &url {type: string, format: uri, description: Its page on the site.}
    FullBook:
      type: object
      required: [key, title, authors, pages, readable, url, identifiers, subjects, topics, editions, updated]
      properties:
        <<: *bookProperties
        script_title: {type: string, description: The title in its original script.}
        publisher: *string
        place: *string
        description: *string
        identifiers:
          type: array
          items: {type: object, required: [scheme, value], properties: {scheme: *string, value: *string}}
        subjects: &subjects {type: array, items: &subjectRef {$ref: "#/components/schemas/Subject"}}
        topics: {type: array, description: Largest first., items: {$ref: "#/components/schemas/BookTopic"}}
        editions: &editions {type: array, description: The books with which it shares text., items: {$ref: "#/components/schemas/Edition"}}
        text_url: {type: string, format: uri, description: "The whole text, with form feeds between pages."}
        updated: {type: string, format: date-time}
    Edition:
      type: object
      required: [book, share, same_work]
      properties:
        book: &bookRef {$ref: "#/components/schemas/Book"}
        share: {type: number, description: The part of the text in hand that this book holds.}
        same_work: {type: boolean}
    Passage:
      type: object
      description: A run of pages on a topic, by their positions from 1.
      required: [first, last, peak]
      properties:
        first: *integer
        last: *integer
        peak: {type: integer, description: Where the topic is strongest.}
        first_label: {type: string, description: The first page number that is printed within the run.}
        last_label: {type: string, description: The last.}
    Holding:
      type: object
      required: [book, share, pages]
      properties:
        book: *bookRef
        <<: &part
          share: &share {type: number, description: "The topic's part, from 0 to 1, of the words outside general language."}
          pages: {type: integer, description: The number of pages on the topic.}
          best: &passageRef {$ref: "#/components/schemas/Passage"}
    BookTopic:
      type: object
      required: [topic, share, pages, words, distinctive, passages]
      properties:
        topic: &topicRef {$ref: "#/components/schemas/Topic"}
        <<: *part
        words: {<<: *strings, description: Those that this book uses most for the topic.}
        distinctive: {<<: *strings, description: Those that it uses far more than other books do.}
        passages: {type: array, items: *passageRef}
    Shelf:
      type: object
      required: [topic, share, pages, books]
      properties:
        topic: *topicRef
        <<: *part
        books: &holdingArray {type: array, items: {$ref: "#/components/schemas/Holding"}}
    Neighbour:
      type: object
      required: [book, similarity]
      properties: {book: *bookRef, similarity: {type: number, description: From 0 to 1.}}
    TopicShare:
      type: object
      required: [topic, share]
      properties: {topic: *topicRef, share: *share}
    Page:
      type: object
      required: [number, text, topics, url]
      properties:
        number: &pageNumber {type: integer, description: "The page's position, from 1."}
        label: &label {type: string, description: The printed page number.}
        text: {type: string, description: As printed.}
        topics: {type: array, items: {$ref: "#/components/schemas/TopicShare"}}
        url: *url
        scan_url: {type: string, format: uri}
    Topic:
      type: object
      required: [id, name, url]
      properties: &topicProperties
        id: {type: integer, description: Kept from one training to the next.}
        name: *string
        url: *url
    ListedTopic:
      type: object
      required: [id, name, url, words, books, pages]
      properties: &listedTopicProperties
        <<: *topicProperties
        scope_note: *string
        words:
          type: array
          description: Most telling first.
          items:
            type: object
            required: [word, weight]
            properties: {word: *string, weight: {type: number, description: The word's probability in the topic.}}
        books: *integer
        pages: *integer
    FullTopic:
      type: object
      required: [id, name, url, words, books, pages, groups, related, linked_subjects, matches]
      properties:
        <<: *listedTopicProperties
        groups: {<<: *strings, description: The IDs of its groups.}
        related: &topics {type: array, items: *topicRef}
        linked_subjects: {<<: *subjects, description: The headings that librarians have linked to it.}
        matches: &matches {type: array, description: Best first., items: {$ref: "#/components/schemas/Match"}}
    Group:
      type: object
      required: [id, name, topics]
      properties: {id: *string, name: *string, topics: *topics}
    Subject:
      type: object
      required: [id, parts, books, url]
      properties: &subjectProperties
        id: *string
        parts: {<<: *strings, description: The main term and its subdivisions.}
        kind: {type: string, enum: [topic, person, organisation, meeting, title, place, period, event, genre]}
        thesaurus: {type: string, example: lcsh}
        books: {type: integer, description: The books that carry it or a subdivision of it.}
        url: *url
    FullSubject:
      type: object
      required: [id, parts, books, url, children, matches]
      properties:
        <<: *subjectProperties
        parent: {type: string, description: The ID of the heading without its last subdivision.}
        children: *subjects
        matches: *matches
    Match:
      type: object
      description: A topic and a heading that go together, with the counts of catalogued books that show it.
      required: [topic, subject, information, both, subject_only, topic_only, neither]
      properties:
        topic: *topicRef
        subject: *subjectRef
        information: {type: number, description: Their mutual information in bits.}
        both: *integer
        subject_only: *integer
        topic_only: *integer
        neither: *integer
    Excerpt:
      type: object
      required: [page, text, marked, url]
      properties:
        page: *pageNumber
        label: *label
        text: {type: string, description: Plain text. Empty if the book is not readable.}
        marked: {<<: *strings, description: The words in the text that match.}
        url: *url
    Hit:
      type: object
      required: [book, editions, score, reason, pages, excerpts]
      properties:
        book: *bookRef
        editions: &bookArray {type: array, items: *bookRef}
        score: {type: number, description: Comparable only within one search.}
        reason: {type: string, enum: [exact_title, all_words, some_words, related_topic, related_words, listed]}
        via: *topicRef
        pages: {type: integer, description: The number of matching pages.}
        excerpts: &excerpts {type: array, items: {$ref: "#/components/schemas/Excerpt"}}
    Analysis:
      type: object
      required: [words, topics, books, sources]
      properties:
        words: *integer
        topics:
          type: array
          description: Largest first.
          items:
            type: object
            required: [topic, share, words, passages]
            properties:
              topic: *topicRef
              share: *share
              words: {<<: *strings, description: Those that the text uses for the topic.}
              passages: {<<: *holdingArray, description: The books whose best passages on the topic match the text.}
        books: &neighbours {type: array, items: {$ref: "#/components/schemas/Neighbour"}}
        sources: *editions
    BookList:
      type: object
      required: &listed [items, page, per_page, total]
      properties:
        items: *bookArray
        <<: &paging
          page: *integer
          per_page: *integer
          total: {type: integer, description: The number of items on all pages.}
          next: {type: string, format: uri, description: The next page. Absent from the last.}
    PageList: {type: object, required: *listed, properties: {<<: *paging, items: {type: array, items: {$ref: "#/components/schemas/Page"}}}}
    ShelfList: {type: object, required: *listed, properties: {<<: *paging, items: {type: array, items: {$ref: "#/components/schemas/Shelf"}}}}
    HoldingList: {type: object, required: *listed, properties: {<<: *paging, items: *holdingArray}}
    NeighbourList: {type: object, required: *listed, properties: {<<: *paging, items: *neighbours}}
    ExcerptList: {type: object, required: *listed, properties: {<<: *paging, items: *excerpts}}
    TopicList: {type: object, required: *listed, properties: {<<: *paging, items: {type: array, items: {$ref: "#/components/schemas/ListedTopic"}}}}
    GroupList: {type: object, required: *listed, properties: {<<: *paging, items: {type: array, items: {$ref: "#/components/schemas/Group"}}}}
    SubjectList: {type: object, required: *listed, properties: {<<: *paging, items: *subjects}}
    Results:
      type: object
      required: [items, page, per_page, total, expansion_topics, expansion_words, unknown_words, facets, pending]
      properties:
        <<: *paging
        items: {type: array, items: {$ref: "#/components/schemas/Hit"}}
        expansion_topics: {<<: *topics, description: The topics most likely to generate the query.}
        expansion_words: {<<: *strings, description: The words that were added to the query.}
        unknown_words: {<<: *strings, description: The query's words that no book has.}
        correction: {type: string, description: A likelier spelling of the query.}
        pending: {type: integer, description: The number of books that cannot be found yet because they are being indexed.}
        facets:
          type: array
          items:
            type: object
            required: [facet, values]
            properties:
              facet: {type: string, enum: [topic, subject, author, date, language]}
              values:
                type: array
                items: {type: object, required: [value, name, count], properties: {value: *string, name: *string, count: *integer}}
