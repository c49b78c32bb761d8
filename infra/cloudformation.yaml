AWSTemplateFormatVersion: "2010-09-09"
Description: >-
  Daily Puzzles. A private bucket with CloudFront in front of it, a standby that puts a day out when the
  publisher does not, and a role that may only publish to the two.

Parameters:
  PublisherPrincipalArn:
    Type: String
    AllowedPattern: ^arn:aws[a-z-]*:iam::\d{12}:(role|user)/.+$
    Description: The role or user that the worker and the editor run as. Only it may assume the publisher role.
  DomainName:
    Type: String
    Default: ""
    Description: Your own name for the site, such as puzzles.example.com. Empty uses CloudFront's.
  CertificateArn:
    Type: String
    Default: ""
    AllowedPattern: ^(arn:aws[a-z-]*:acm:us-east-1:\d{12}:certificate/.+)?$
    Description: A certificate for that name, in us-east-1.

Rules:
  DomainNeedsCertificate:
    RuleCondition: !Not [!Equals [!Ref DomainName, ""]]
    Assertions:
      - Assert: !Not [!Equals [!Ref CertificateArn, ""]]
        AssertDescription: Give CertificateArn together with DomainName.

Conditions:
  HasDomain: !And
    - !Not [!Equals [!Ref DomainName, ""]]
    - !Not [!Equals [!Ref CertificateArn, ""]]

Resources:
  Bucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      PublicAccessBlockConfiguration:
        BlockPublicAcls: true
        BlockPublicPolicy: true
        IgnorePublicAcls: true
        RestrictPublicBuckets: true
      OwnershipControls:
        Rules:
          - ObjectOwnership: BucketOwnerEnforced
      # With this kind of encryption a listing's tags are MD5s, so `puzzles verify` downloads nothing.
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault:
              SSEAlgorithm: AES256

  BucketPolicy:
    Type: AWS::S3::BucketPolicy
    Properties:
      Bucket: !Ref Bucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          # Without ListBucket a missing page is a 403, not a 404. No request reaches a listing.
          - Sid: CloudFrontReads
            Effect: Allow
            Principal:
              Service: cloudfront.amazonaws.com
            Action: [s3:GetObject, s3:ListBucket]
            Resource: [!GetAtt Bucket.Arn, !Sub "${Bucket.Arn}/*"]
            Condition:
              StringEquals:
                AWS:SourceArn: !Sub arn:${AWS::Partition}:cloudfront::${AWS::AccountId}:distribution/${Distribution}
          - Sid: OnlyOverTls
            Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt Bucket.Arn, !Sub "${Bucket.Arn}/*"]
            Condition:
              Bool:
                aws:SecureTransport: "false"

  OriginAccess:
    Type: AWS::CloudFront::OriginAccessControl
    Properties:
      OriginAccessControlConfig:
        Name: !Sub ${AWS::StackName}-${AWS::Region}
        OriginAccessControlOriginType: s3
        SigningBehavior: always
        SigningProtocol: sigv4

  DirectoryIndexes:
    Type: AWS::CloudFront::Function
    Properties:
      Name: !Sub ${AWS::StackName}-${AWS::Region}
      AutoPublish: true
      FunctionConfig:
        Comment: Serves index.html for a folder, and adds the slash that relative links need.
        Runtime: cloudfront-js-2.0
      FunctionCode: |
        function handler(event) {
          var request = event.request;
          var name = request.uri.split("/").pop();
          if (name === "") {
            request.uri += "index.html";
          } else if (name.indexOf(".") < 0) {
            var pairs = [];
            Object.keys(request.querystring || {}).forEach(function (key) {
              var field = request.querystring[key];
              (field.multiValue || [field]).forEach(function (each) {
                pairs.push(each.value === "" ? key : key + "=" + each.value);
              });
            });
            var query = pairs.length ? "?" + pairs.join("&") : "";
            return { statusCode: 301, headers: { location: { value: "./" + name + "/" + query } } };
          }
          return request;
        }

  # Each file's own Cache-Control decides, so a correction is seen within a minute with no invalidation.
  Caching:
    Type: AWS::CloudFront::CachePolicy
    Properties:
      CachePolicyConfig:
        Name: !Sub ${AWS::StackName}-${AWS::Region}
        MinTTL: 0
        DefaultTTL: 30
        MaxTTL: 31536000
        ParametersInCacheKeyAndForwardedToOrigin:
          EnableAcceptEncodingBrotli: true
          EnableAcceptEncodingGzip: true
          CookiesConfig:
            CookieBehavior: none
          HeadersConfig:
            HeaderBehavior: none
          QueryStringsConfig:
            QueryStringBehavior: none

  # Apps on any origin may read the JSON. Pages may be framed, since newspapers embed them.
  Headers:
    Type: AWS::CloudFront::ResponseHeadersPolicy
    Properties:
      ResponseHeadersPolicyConfig:
        Name: !Sub ${AWS::StackName}-${AWS::Region}
        CorsConfig:
          AccessControlAllowCredentials: false
          AccessControlAllowHeaders:
            Items: ["*"]
          AccessControlAllowMethods:
            Items: [GET, HEAD]
          AccessControlAllowOrigins:
            Items: ["*"]
          OriginOverride: true
        SecurityHeadersConfig:
          ContentTypeOptions:
            Override: true

  Distribution:
    Type: AWS::CloudFront::Distribution
    Properties:
      DistributionConfig:
        Enabled: true
        HttpVersion: http2and3
        DefaultRootObject: index.html
        # The status stays 404, by which a page knows of a withdrawal. It is cached briefly, for midnight's sake.
        CustomErrorResponses:
          - {ErrorCode: 403, ResponseCode: 404, ResponsePagePath: /404.html, ErrorCachingMinTTL: 10}
          - {ErrorCode: 404, ResponseCode: 404, ResponsePagePath: /404.html, ErrorCachingMinTTL: 10}
        Aliases: !If [HasDomain, [!Ref DomainName], !Ref AWS::NoValue]
        ViewerCertificate: !If
          - HasDomain
          - AcmCertificateArn: !Ref CertificateArn
            MinimumProtocolVersion: TLSv1.2_2021
            SslSupportMethod: sni-only
          - CloudFrontDefaultCertificate: true
        Origins:
          - Id: bucket
            DomainName: !GetAtt Bucket.RegionalDomainName
            OriginAccessControlId: !GetAtt OriginAccess.Id
            S3OriginConfig:
              OriginAccessIdentity: ""
        DefaultCacheBehavior:
          TargetOriginId: bucket
          ViewerProtocolPolicy: redirect-to-https
          Compress: true
          CachePolicyId: !Ref Caching
          ResponseHeadersPolicyId: !Ref Headers
          FunctionAssociations:
            - EventType: viewer-request
              FunctionARN: !GetAtt DirectoryIndexes.FunctionARN

  PublisherRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal:
              AWS: !Ref PublisherPrincipalArn
            Action: sts:AssumeRole
      Policies:
        - PolicyName: publish
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              # A release reads v1/index.json, and a withdrawal deletes.
              - Effect: Allow
                Action: [s3:GetObject, s3:PutObject, s3:DeleteObject]
                Resource: [!Sub "${Bucket.Arn}/*", !Sub "${StandbyBucket.Arn}/*"]
              # `verify` lists, and without this S3 answers AccessDenied for a key that is not there yet.
              - Effect: Allow
                Action: [s3:ListBucket]
                Resource: [!GetAtt Bucket.Arn, !GetAtt StandbyBucket.Arn]

  # It holds the coming days' answers. CloudFront has no way into it.
  StandbyBucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      PublicAccessBlockConfiguration:
        BlockPublicAcls: true
        BlockPublicPolicy: true
        IgnorePublicAcls: true
        RestrictPublicBuckets: true
      OwnershipControls:
        Rules:
          - ObjectOwnership: BucketOwnerEnforced
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault:
              SSEAlgorithm: AES256

  StandbyBucketPolicy:
    Type: AWS::S3::BucketPolicy
    Properties:
      Bucket: !Ref StandbyBucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Sid: OnlyOverTls
            Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt StandbyBucket.Arn, !Sub "${StandbyBucket.Arn}/*"]
            Condition:
              Bool:
                aws:SecureTransport: "false"

  StandbyLog:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: 30

  StandbyRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal:
              Service: lambda.amazonaws.com
            Action: sts:AssumeRole
      Policies:
        - PolicyName: copy
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [s3:GetObject]
                Resource: !Sub ${StandbyBucket.Arn}/*
              # It deletes only a puzzle that was withdrawn while it was copying it.
              - Effect: Allow
                Action: [s3:GetObject, s3:PutObject, s3:DeleteObject]
                Resource: !Sub ${Bucket.Arn}/*
              - Effect: Allow
                Action: [s3:ListBucket]
                Resource: [!GetAtt Bucket.Arn, !GetAtt StandbyBucket.Arn]
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt StandbyLog.Arn

  StandbySchedule:
    Type: AWS::Events::Rule
    Properties:
      ScheduleExpression: rate(1 minute)
      Targets:
        - Id: standby
          Arn: !GetAtt StandbyFunction.Arn

  StandbyPermission:
    Type: AWS::Lambda::Permission
    Properties:
      FunctionName: !Ref StandbyFunction
      Action: lambda:InvokeFunction
      Principal: events.amazonaws.com
      SourceArn: !GetAtt StandbySchedule.Arn

  StandbyFunction:
    Type: AWS::Lambda::Function
    Properties:
      Description: Does what `puzzles standby` does.
      Runtime: python3.13
      Handler: index.handler
      MemorySize: 256
      Timeout: 300
      Role: !GetAtt StandbyRole.Arn
      LoggingConfig:
        LogGroup: !Ref StandbyLog
      Environment:
        Variables:
          SITE_BUCKET: !Ref Bucket
          STANDBY_BUCKET: !Ref StandbyBucket
      Code:
        # Written by `python -m tools.standby_function`. Edit the files that it names.
        ZipFile: |
          # puzzles/buckets/files.py
          """A rendered file, ready for a bucket."""

          import hashlib
          from pathlib import PurePosixPath
          from typing import NamedTuple

          MARKER = "daily-puzzles.json"
          """Says which installation publishes the site, and how far it has come."""
          RECEIPT = "daily-puzzles-standby.json"
          """Changes whenever the standby writes to the site."""
          BOOKKEEPING = (MARKER, RECEIPT)

          FOR_EVER = "public, max-age=31536000, immutable"
          BRIEFLY = "public, max-age=30, must-revalidate"
          """A CDN and a browser may each hold a copy this long, so a correction is seen within a minute."""

          CONTENT_TYPES = {
              ".css": "text/css; charset=utf-8",
              ".html": "text/html; charset=utf-8",
              ".jpeg": "image/jpeg",
              ".jpg": "image/jpeg",
              ".js": "text/javascript; charset=utf-8",
              ".json": "application/json; charset=utf-8",
              ".png": "image/png",
              ".svg": "image/svg+xml; charset=utf-8",
              ".txt": "text/plain; charset=utf-8",
              ".webp": "image/webp",
              ".woff2": "font/woff2",
              ".xml": "application/xml; charset=utf-8",
          }


          def content_type(key: str) -> str:
              return CONTENT_TYPES.get(PurePosixPath(key).suffix.lower(), "application/octet-stream")


          def cache_control(key: str) -> str:
              return FOR_EVER if key.startswith("assets/") else BRIEFLY


          class File(NamedTuple):
              key: str
              body: bytes

              @property
              def digest(self) -> str:
                  """MD5, because that is what S3 lists for an object. It guards against accidents only."""
                  return hashlib.md5(self.body, usedforsecurity=False).hexdigest()


          # puzzles/buckets/standby_copy.py
          """Copy the days that are due from the standby to the site.

          The CloudFormation stack's function is made from this file and `files.py`, so they need only the
          standard library. There is no lock: a puzzle's files are only ever created, never replaced, and the
          JSON indexes are merged with those on the site.
          """

          import datetime as dt
          import hashlib
          import json
          import secrets
          from collections.abc import Collection
          from typing import Any, Protocol


          PLAN = "standby.json"
          """Lists the days and their files. It is written last, so the standby changes in one step."""
          WAIT = dt.timedelta(minutes=5)
          """After midnight, for the pipeline to do it."""
          STALE = dt.timedelta(days=60)

          Json = dict[str, Any]


          class Place(Protocol):
              def get(self, key: str) -> bytes | None: ...
              def put(self, file: File) -> None: ...
              def create(self, file: File) -> None: ...
              def delete(self, key: str) -> None: ...


          class StandbyError(Exception):
              """The standby cannot be trusted, so the site is left as it is."""


          def stored_key(key: str, digest: str) -> str:
              return f"files/{digest}/{key}"


          def veiled(name: str) -> str:
              """How the marker names a withdrawal whose day has not come."""
              return hashlib.sha256(name.encode()).hexdigest()[:16]


          def is_withdrawn(name: str, withdrawn: Collection[str]) -> bool:
              """`name` is as in `en/2027-01-04/hex`."""
              return name in withdrawn or veiled(name) in withdrawn


          def copy_due(standby: Place, site: Place, now: dt.datetime) -> list[str]:
              """Returns the names of the puzzles that it put out."""
              if not (plan := _read(standby, PLAN)):
                  raise StandbyError(f"the standby has no {PLAN}: check standby_url, and run `puzzles release` with it")
              due = [day for day in plan["days"] if dt.datetime.fromisoformat(day["opens"]) + WAIT <= now]
              if due and now - dt.datetime.fromisoformat(due[-1]["opens"]) > STALE:
                  raise StandbyError(f"the standby ends on {due[-1]['date']}, and the clock says {now:%Y-%m-%d}")
              return [name for day in due for name in _Day(standby, site, plan, day).copy()]


          class _Day:
              """One date in one language."""

              def __init__(self, standby: Place, site: Place, plan: Json, day: Json) -> None:
                  self.standby, self.site, self.plan, self.day = standby, site, plan, day
                  self.language, self.date, self.month = day["language"], day["date"], day["date"][:7]

              def copy(self) -> list[str]:
                  marker = self._marker()
                  if not (games := self._lacking(marker["withdrawn"])):
                      return []
                  # Everything is read first, so that a standby that changes meanwhile leaves no half day.
                  assets, indexes = self._fetch(self.plan["assets"]), self._fetch(self.day["indexes"])
                  puzzles = {game: self._fetch(self.day["puzzles"][game]) for game in games}
                  self._leave_receipt()
                  for file in assets:
                      self.site.create(file)
                  entries = {game: entry for game in games if (entry := self._put_puzzle(puzzles[game]))}
                  before = None
                  while before != marker:  # the pipeline has been at work meanwhile
                      before = marker = self._marker()
                      gone = [game for game in entries if self._is_gone(game, marker["withdrawn"])]
                      entries = {game: entry for game, entry in entries.items() if game not in gone}
                      self._put_indexes(indexes, entries, marker["withdrawn"])
                      for file in (file for game in gone for file in puzzles[game]):
                          self.site.delete(file.key)
                      marker = self._marker()
                  self._leave_receipt()
                  return [self._name(game) for game in entries]

              def _marker(self) -> Json:
                  marker = _read(self.site, MARKER)
                  if marker.get("owner") != self.plan["owner"]:
                      raise StandbyError("the site is away, or is not the one that this standby was made for")
                  return marker

              def _lacking(self, withdrawn: Collection[str]) -> list[str]:
                  listed = self._index(self.month).get("days", {}).get(self.date, {})
                  latest = self._index("latest")
                  if (latest.get("date") or "") <= self.date:
                      listed = listed.keys() & (latest["games"] if latest.get("date") == self.date else ())
                  if self.month not in self._index("months").get("months", {}):
                      listed = {}
                  wanted = (game for game in self.day["puzzles"] if not self._is_gone(game, withdrawn))
                  return [game for game in wanted if game not in listed]

              def _fetch(self, digests: dict[str, str]) -> list[File]:
                  files = [File(key, self.standby.get(stored_key(key, digests[key])) or b"") for key in digests]
                  for file in files:
                      if file.digest != digests[file.key]:
                          raise StandbyError(f"the standby's {file.key} is damaged, or is being replaced")
                  return files

              def _put_puzzle(self, files: list[File]) -> Json | None:
                  """Returns the index's entry for the puzzle that the site then shows, which may be a correction."""
                  document, *pages = files
                  self.site.create(document)
                  if (shown := self.site.get(document.key)) == document.body:
                      for page in pages:
                          self.site.create(page)
                  if shown is None or self.site.get(pages[0].key) is None:
                      return None
                  fields = json.loads(shown)
                  url = document.key.removeprefix(f"v1/{self.language}/")
                  return {"url": url, "revision": fields["revision"], "difficulty": fields["difficulty"]}

              def _put_indexes(self, rendered: list[File], entries: Json, withdrawn: Collection[str]) -> None:
                  """A page that would link to a withdrawn puzzle, or hide a later day, is left as the site has it."""
                  planned = (
                      f"{day['language']}/{day['date']}/{game}" for day in self.plan["days"] for game in day["order"]
                  )
                  gone, prefix = (
                      {*withdrawn, *(name for name in planned if is_withdrawn(name, withdrawn))},
                      f"{self.language}/",
                  )
                  links = [f"{name.removeprefix(prefix)}/".encode() for name in gone if name.startswith(prefix)]
                  is_newest = (self._index("latest").get("date") or "") <= self.date
                  pages = [file for file in rendered if not file.key.startswith("v1/")]
                  for page in pages if is_newest else ():
                      if not any(link in page.body for link in links):
                          self.site.put(page)
                  days = self._merged_days(entries, withdrawn)
                  self._put_index(self.month, {"month": self.month, "days": days})
                  months = self._index("months").get("months", {}) | {self.month: {"url": f"{self.month}.json"}}
                  self._put_index("months", {"months": dict(sorted(months.items()))})
                  if is_newest and days:
                      self._put_index("latest", {"date": max(days), "games": days[max(days)]})
                      for file in rendered:
                          if file.key == "v1/index.json":
                              self.site.put(file)

              def _merged_days(self, entries: Json, withdrawn: Collection[str]) -> Json:
                  days = self._index(self.month).get("days", {})
                  games = entries | days.get(self.date, {})
                  days[self.date] = {game: games[game] for game in (*self.day["order"], *games) if game in games}
                  kept = {
                      date: {game: day[game] for game in day if f"{self.language}/{date}/{game}" not in withdrawn}
                      for date, day in sorted(days.items())
                  }
                  return {date: day for date, day in kept.items() if day}

              def _leave_receipt(self) -> None:
                  """It makes the pipeline look at what the site shows, and says which index pages are the site's."""
                  self.site.put(_json(RECEIPT, {"token": secrets.token_hex(8), "pages": self.plan["pages"]}))

              def _is_gone(self, game: str, withdrawn: Collection[str]) -> bool:
                  return is_withdrawn(self._name(game), withdrawn)

              def _name(self, game: str) -> str:
                  return f"{self.language}/{self.date}/{game}"

              def _index(self, name: str) -> Json:
                  return _read(self.site, f"v1/{self.language}/{name}.json")

              def _put_index(self, name: str, index: Json) -> None:
                  self.site.put(_json(f"v1/{self.language}/{name}.json", self._index(name) | index))


          def _read(place: Place, key: str) -> Json:
              try:
                  return dict(json.loads(place.get(key) or b"{}"))
              except (ValueError, TypeError):
                  raise StandbyError(f"{key} is damaged: run `puzzles verify --repair`") from None


          def _json(key: str, value: Json) -> File:
              return File(key, json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode())


          # infra/standby_handler.py
          """The entry point of the stack's function. `tools.standby_function` puts it in the template."""

          import datetime as dt
          import os
          from typing import Any

          import boto3
          from botocore.exceptions import ClientError



          class S3Place:
              def __init__(self, client: Any, name: str) -> None:
                  self.client, self.name = client, name

              def get(self, key: str) -> bytes | None:
                  try:
                      return bytes(self.client.get_object(Bucket=self.name, Key=key)["Body"].read())
                  except self.client.exceptions.NoSuchKey:
                      return None

              def put(self, file: File, **conditions: str) -> None:
                  headers = {"ContentType": content_type(file.key), "CacheControl": cache_control(file.key)}
                  self.client.put_object(Bucket=self.name, Key=file.key, Body=file.body, **headers, **conditions)

              def create(self, file: File) -> None:
                  try:
                      if self.get(file.key) is None:
                          self.put(file, IfNoneMatch="*")
                  except ClientError as error:
                      if error.response["ResponseMetadata"]["HTTPStatusCode"] not in (409, 412):
                          raise

              def delete(self, key: str) -> None:
                  self.client.delete_object(Bucket=self.name, Key=key)


          def handler(event: object, context: object) -> list[str]:
              client = boto3.client("s3")
              standby, site = (S3Place(client, os.environ[name]) for name in ("STANDBY_BUCKET", "SITE_BUCKET"))
              if standby.get(PLAN) is None:  # the stack is new, or its standby is not in use
                  return []
              names = copy_due(standby, site, dt.datetime.now(dt.UTC))
              if names:
                  print("Put out", ", ".join(names))
              return names

Outputs:
  PublishUrl:
    Description: The value for PUZZLES_PUBLISH_URL.
    Value: !Sub s3://${Bucket}
  StandbyUrl:
    Description: The value for PUZZLES_STANDBY_URL.
    Value: !Sub s3://${StandbyBucket}
  SiteUrl:
    Description: The value for site.url, and for `puzzles verify --url`.
    Value: !If [HasDomain, !Sub "https://${DomainName}/", !Sub "https://${Distribution.DomainName}/"]
  CloudFrontDomain:
    Description: Where your own name should point.
    Value: !GetAtt Distribution.DomainName
  PublisherRoleArn:
    Description: The role_arn of the publisher's AWS profile.
    Value: !GetAtt PublisherRole.Arn
